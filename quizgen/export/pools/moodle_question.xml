{% from "export/pools/macros.html" import decimal_only, led_by with context %}

{# Without CDATA, Moodle drops a space between two tags. Escaped HTML never holds its ending. #}
{% macro text(content="") %}
{% set content = caller()|trim if caller is defined else content %}
<text><![CDATA[{{ content }}]]></text>
{%- for name, encoded in files_in(content) %}<file name="{{ name }}" path="/" encoding="base64">{{ encoded }}</file>{% endfor %}
{% endmacro %}

{# The eighth part's (h) would become a heart. #}
{% macro lettered(position) %}<span class="nolink">{{ label(position) }}</span>{% endmacro %}

{% macro cloze(items) %}
{% for item in items %}
{{ led_by(lettered(loop.index0), item.part.prompt) if items[1:] else html(item.part.prompt) }}
{% if item.choices %}{{ html(item.instruction) }}<div>{{ choice_gap(item) }}</div>{% endif %}
{% if item.words %}{{ html(item.instruction) }}<p>{{ word_gap(item) }}</p>{% endif %}
{% for box in item.boxes %}
{% if loop.changed(box.instruction) %}{{ html(box.instruction) }}{% endif %}
<p>{% if box.entry %}{{ box.entry|capitalize }}: {% endif %}{{ number_gap(box) }} {{ decimal_only() }}</p>
{% endfor %}
{% endfor %}
{% endmacro %}

{% macro answers(item) %}
<defaultgrade>{{ "%.7g"|format(item.part.points) }}</defaultgrade>
{% for box in item.boxes %}
{% for span, feedback in [(box.right, "")] + box.mistakes.items()|list %}
<answer fraction="{{ 100 if loop.first else 0 }}">
  <text>{{ plain(span.centre) }}</text><tolerance>{{ plain(span.margin) }}</tolerance>
  <feedback format="html">{{ text(html(feedback)) }}</feedback>
</answer>
{% endfor %}
{% endfor %}
{% if item.kind == "essay" %}
<responseformat>plain</responseformat><responsefieldlines>10</responsefieldlines>
<graderinfo format="html">{{ text(html(item.shown_key)) }}</graderinfo>
{% elif item.choices %}
{# The choices are shuffled already, unless their order matters. #}
<single>true</single><shuffleanswers>false</shuffleanswers><answernumbering>none</answernumbering>
{% endif %}
{% for choice in item.choices %}
<answer fraction="{{ 100 if choice.right else 0 }}" format="html">
  {{ text(html(choice.text)) }}
  <feedback format="html">{{ text(html(choice.feedback)) }}</feedback>
</answer>
{% endfor %}
{% endmacro %}

{% set first, alone = items[0], kind != "cloze" %}
<questiontext format="html">{% call text() %}
{{ html(variant.question) }}
{{ html(first.part.prompt) + html((first.boxes or items)[0].instruction) if alone else cloze(items) }}
{% if items|selectattr("boxes")|list %}
<p>Carry unrounded values from one step to the next. Moodle reads 0.5 and 1.2e-5, but takes 1/2 for 1.</p>
{% if alone %}<p>{% if first.boxes[0].entry %}Give {{ first.boxes[0].entry }}. {% endif %}{{ decimal_only() }}</p>{% endif %}
{% endif %}
{% endcall %}</questiontext>
<generalfeedback format="html">{% call text() %}
{{ html(variant.solution) }}
{% for item in items %}{{ led_by(lettered(loop.index0) if items[1:] else "Answer:", item.shown_key) }}{% endfor %}
{% endcall %}</generalfeedback>
{% if alone %}{{ answers(first) }}{% endif %}
