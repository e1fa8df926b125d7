// The look of papers, key sheets and solutions. pdf.py writes the calls.

#let faint = luma(30%)
#let rule = 0.5pt + luma(45%)
#let aside(body) = text(size: 9pt, fill: faint, body)
#let apart(left, right) = grid(columns: (1fr, auto), gutter: 1em, align: bottom, left, right)

#let styled(size, title, corner, note, body) = {
  // With no date, the same paper is the same file.
  set document(title: title, date: none)
  set text(font: "New Computer Modern", size: 11pt)
  set par(leading: 0.7em)
  set list(spacing: 1em)
  set enum(spacing: 1.1em)
  show heading: set text(size: 12pt)
  set page(
    paper: size,
    margin: (top: 24mm, rest: 20mm),
    header: apart(aside(title), strong(corner)),
    footer: apart(aside(note), aside(context counter(page).display((n, last) => [Page #n of #last], both: true))),
  )
  body
}

// An even number of pages starts the next paper on a fresh sheet, in double-sided printing.
#let fill-sheet(note) = {
  [#metadata(none) <end>]
  context if calc.odd(locate(<end>).page()) { page(aside(note)) }
}

// A box keeps a right-to-left name from reordering its neighbours.
#let person(name, student) = {
  if name != "" { box(name) + h(0.8em) }
  box(text(fill: faint, student))
}

#let masthead(title, worth, who, ask-name) = {
  apart(text(17pt, strong(title)), worth)
  block(above: 1.1em, below: 0.8em, who)
  if ask-name {
    let space = box(width: 1fr, stroke: (bottom: rule))
    block(above: 2em, grid(columns: (2fr, 1fr), gutter: 1em, [Name #space], [ID #space]))
  } else {
    line(length: 100%, stroke: 0.8pt)
  }
}

#let instructions(body) = block(width: 100%, above: 1.2em, stroke: rule, radius: 2pt, inset: 3mm, body)

// A short question stays on the page of its first part.
#let question(title, worth, tall, body) = block(width: 100%, breakable: tall, above: 1.9em, sticky: not tall, {
  block(sticky: true, below: 0.9em, apart(heading(title), strong(worth)))
  body
})

#let part(label, worth, tall, prompt, rest) = block(breakable: tall, above: 1.2em, {
  grid(columns: (1.9em, 1fr, auto), column-gutter: (0pt, 1em), label, prompt, aside(worth))
  block(above: 0.8em, inset: (left: 1.9em), rest)
})

#let blank = box(width: 100%, height: 8mm, stroke: (bottom: rule))

#let room(instruction, working, blanks, columns, width, open, close) = {
  aside(instruction)
  let lines = grid(columns: (1fr,) * columns, column-gutter: 4mm, ..(blank,) * blanks)
  block(above: 0.6em, width: 100%, breakable: false, stroke: rule, radius: 2pt, inset: (top: working + 1mm, rest: 3mm), grid(
    columns: (1fr, auto, width, auto),
    column-gutter: 1.5mm,
    align: bottom + right,
    aside[Answer], text(15pt, open), lines, text(15pt, close),
  ))
}

#let ruled(instruction, lines) = {
  aside(instruction)
  block(above: 0.4em, width: 100%, grid(..(blank,) * lines))
}

#let options(instruction, ..rows) = {
  aside(instruction)
  let cells = rows.pos().map(((letter, body)) => (
    box(width: 0.6em, height: 0.6em, outset: 0.1em, stroke: 0.6pt) + h(0.7em) + letter + ".",
    body,
  ))
  block(above: 0.8em, grid(columns: (3em, 1fr), row-gutter: 1em, ..cells.flatten()))
}

// Fractions at full size, since a marker reads these digit by digit.
#let answer(body, ..marking) = {
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")
  show math.equation.where(block: false): it => {
    if it.body.func() == math.display(none).func() { it } else { math.equation(math.display(it.body)) }
  }
  body
  if marking.pos() != () { block(above: 0.9em, aside(list(spacing: 0.7em, ..marking.pos()))) }
}

#let working(body) = {
  block(above: 1.3em, sticky: true, emph[Working])
  body
}

#let keys(who, code, tall, ..rows) = block(breakable: tall, above: 1.6em, {
  set text(size: 9.5pt)
  table(
    columns: (auto, 22%, 1fr, auto),
    align: (left, left, left, right).map(side => side + horizon),
    stroke: (_, y) => (bottom: if y == 0 { 0.8pt } else { 0.3pt + luma(70%) }),
    inset: (x: 0.5em, y: 0.55em),
    table.header(table.cell(colspan: 4, apart(strong(who), strong(code)))),
    ..rows.pos().map(((label, id, worth, key)) => (label, aside(id), key, aside(worth))).flatten(),
  )
})
