<?xml version="1.0" encoding="UTF-8"?>
<quiz identifier="{{ quiz }}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
  <title>{{ bank.title | name }}</title>
  <quiz_type>practice_quiz</quiz_type>
  <points_possible>{{ 1 if bank.numerical else bank.questions | length }}</points_possible>
  <shuffle_answers>true</shuffle_answers>
  <available>false</available>
</quiz>
