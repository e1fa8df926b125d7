{% from "export/pools/macros.html" import decimal_only, led_by with context %}

{% macro material(text) %}<material><mattext texttype="text/html">{{ text|trim|forceescape }}</mattext></material>{% endmacro %}

{# A prompt may lean on those before it, so they come too, without options or answers. #}
{% macro text() %}
{{ html(variant.question) }}
{% if earlier %}
<p><em>Earlier steps, for context. They are not asked here:</em></p>
<blockquote>{% for each in earlier %}{{ led_by(label(loop.index0), each.part.prompt) }}{% endfor %}</blockquote>
{% endif %}
{{ led_by("Answer this:", item.part.prompt) }}
{% for box in item.boxes %}
{{ led_by("Give only %s."|format(box.entry), box.instruction) if box.entry else html(box.instruction) }}
<p>{{ decimal_only() }}</p>
{% else %}{{ html(item.instruction) }}{% endfor %}
{% endmacro %}

<itemmetadata><qtimetadata>
  <qtimetadatafield><fieldlabel>question_type</fieldlabel><fieldentry>{{ kind }}_question</fieldentry></qtimetadatafield>
  <qtimetadatafield><fieldlabel>points_possible</fieldlabel><fieldentry>{{ "%.10g"|format(item.part.points) }}</fieldentry></qtimetadatafield>
</qtimetadata></itemmetadata>
<presentation>
  {{ material(text()) }}
  {% if item.boxes %}
  <response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal"><response_label ident="answer1"/></render_fib></response_str>
  {% elif not item.choices %}
  <response_str ident="response1" rcardinality="Single"><render_fib><response_label ident="answer1" rshuffle="No"/></render_fib></response_str>
  {% else %}
  <response_lid ident="response1" rcardinality="Single"><render_choice>
    {% for choice in item.choices %}<response_label ident="choice_{{ loop.index }}">{{ material(html(choice.text)) }}</response_label>{% endfor %}
  </render_choice></response_lid>
  {% endif %}
</presentation>
<resprocessing>
  <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
  <respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
  {% for choice in item.choices %}{% if choice.feedback %}
  <respcondition continue="Yes">
    <conditionvar><varequal respident="response1">choice_{{ loop.index }}</varequal></conditionvar>
    <displayfeedback feedbacktype="Response" linkrefid="choice_{{ loop.index }}_fb"/>
  </respcondition>
  {% endif %}{% endfor %}
  {% if kind != "essay" %}
  <respcondition continue="No"><conditionvar>
    {% for box in item.boxes %}<vargte respident="response1">{{ plain(box.right.low) }}</vargte><varlte respident="response1">{{ plain(box.right.high) }}</varlte>{% endfor %}
    {% for choice in item.choices %}{% if choice.right %}<varequal respident="response1">choice_{{ loop.index }}</varequal>{% endif %}{% endfor %}
    {% for word in item.words %}<varequal respident="response1">{{ word }}</varequal>{% endfor %}
  </conditionvar><setvar action="Set" varname="SCORE">100</setvar></respcondition>
  {% endif %}
</resprocessing>
<itemfeedback ident="general_fb"><flow_mat>{{ material(html(variant.solution) + led_by("Answer:", item.shown_key)) }}</flow_mat></itemfeedback>
{% for choice in item.choices %}{% if choice.feedback %}
<itemfeedback ident="choice_{{ loop.index }}_fb"><flow_mat>{{ material(html(choice.feedback)) }}</flow_mat></itemfeedback>
{% endif %}{% endfor %}
