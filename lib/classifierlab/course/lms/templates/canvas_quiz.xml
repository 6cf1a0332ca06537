{% macro html(text) %}<material><mattext texttype="text/html">{{ text }}</mattext></material>{% endmacro %}
{% macro field(label, entry) %}
<qtimetadatafield><fieldlabel>{{ label }}</fieldlabel><fieldentry>{{ entry }}</fieldentry></qtimetadatafield>
{%- endmacro %}
{% macro test(how, value) %}<{{ how }} respident="response1">{{ value }}</{{ how }}>{% endmacro %}
{% macro show(feedback, condition) %}
<respcondition continue="Yes">
  <conditionvar>{{ condition }}</conditionvar>
  <displayfeedback feedbacktype="Response" linkrefid="{{ feedback }}"/>
</respcondition>
{%- endmacro %}
<?xml version="1.0" encoding="UTF-8"?>
<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="{{ quiz }}" title="{{ bank.title | name }}">
<section ident="root_section">
{% if bank.numerical %}
<section ident="{{ quiz }}_group" title="{{ bank.title | name }}">
<selection_ordering><selection>
  <selection_number>1</selection_number>
  <selection_extension><points_per_item>1</points_per_item></selection_extension>
</selection></selection_ordering>
{% endif %}
{% for question in bank.questions %}
{% set right = question.answers | selectattr("right") | first %}
<item ident="{{ quiz }}_{{ loop.index }}" title="{{ question.name | name }}">
  <itemmetadata><qtimetadata>
    {{ field("question_type", "numerical_question" if bank.numerical else "multiple_choice_question") }}
    {{ field("points_possible", 1) }}
  </qtimetadata></itemmetadata>
  <presentation>
    {{ html(question.text) }}
    {% if bank.numerical %}
    <response_str ident="response1" rcardinality="Single">
      <render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib>
    </response_str>
    {% else %}
    <response_lid ident="response1" rcardinality="Single"><render_choice>
      {% for answer in question.answers %}
      <response_label ident="{{ loop.index }}">{{ html(answer.value) }}</response_label>
      {% endfor %}
    </render_choice></response_lid>
    {% endif %}
  </presentation>
  <resprocessing>
    <outcomes><decvar varname="SCORE" vartype="Decimal" minvalue="0" maxvalue="100"/></outcomes>
    {% if bank.numerical %}
    {{ show("general_fb", "<other/>" | safe) }}
    {% else %}
    {% for answer in question.answers %}
    {{ show(loop.index ~ "_fb", test("varequal", loop.index)) }}
    {% endfor %}
    {% endif %}
    {# This comes last, since an option gets its score from the last condition that names it. #}
    <respcondition continue="No">
      <conditionvar>
        {% if bank.numerical %}
        {# Canvas takes every listed number as right, so the usual mistakes are left out. #}
        <or>
          {{ test("varequal", right.value | number) }}
          <and>
            {{ test("vargte", (right.value - TOLERANCE) | number) }}
            {{ test("varlte", (right.value + TOLERANCE) | number) }}
          </and>
        </or>
        {% else %}
        {{ test("varequal", question.answers.index(right) + 1) }}
        {% endif %}
      </conditionvar>
      <setvar action="Set" varname="SCORE">100</setvar>
    </respcondition>
  </resprocessing>
  {% if bank.numerical %}
  <itemfeedback ident="general_fb"><flow_mat>{{ html(question.solution) }}</flow_mat></itemfeedback>
  {% else %}
  {% for answer in question.answers %}
  <itemfeedback ident="{{ loop.index }}_fb"><flow_mat>{{ html(answer.feedback) }}</flow_mat></itemfeedback>
  {% endfor %}
  {% endif %}
</item>
{% endfor %}
{% if bank.numerical %}
</section>
{% endif %}
</section>
</assessment>
</questestinterop>
