{% macro html(tag, text) %}<{{ tag }} format="html"><text>{{ text | cdata | safe }}</text></{{ tag }}>{% endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<quiz>
{% for bank in banks %}
{# A slash in a name is doubled. Moodle drops the spaces, which keep it apart from the slashes between names. #}
{% set path = [course_title, "Problems" if bank.numerical else "Lessons", bank.title] %}
<question type="category">
  <category><text>top / {{ path | select | map("name") | map("replace", "/", "//") | join(" / ") }}</text></category>
</question>
{% for question in bank.questions %}
<question type="{{ 'numerical' if bank.numerical else 'multichoice' }}">
  <name><text>{{ question.name | name }}</text></name>
  {{ html("questiontext", question.text) }}
  {{ html("generalfeedback", question.solution) }}
  <defaultgrade>1</defaultgrade>
  {% if not bank.numerical %}
  <single>true</single>
  <shuffleanswers>true</shuffleanswers>
  {% endif %}
  {% for answer in question.answers %}
  <answer fraction="{{ 100 if answer.right else 0 }}" format="html">
    {% if bank.numerical %}
    <text>{{ answer.value | number }}</text>
    <tolerance>{{ TOLERANCE }}</tolerance>
    {% else %}
    <text>{{ answer.value | cdata | safe }}</text>
    {% endif %}
    {{ html("feedback", answer.feedback) }}
  </answer>
  {% endfor %}
</question>
{% endfor %}
{% endfor %}
</quiz>
