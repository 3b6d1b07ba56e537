// Draws the plan that pdf.py sends. Strings from it are only ever shown, never evaluated.
#let data = json(bytes(sys.inputs.document))
#let (ink, grey, faint, accent, pale) = ("ink", "grey", "faint", "accent", "pale").map(
  name => rgb(data.colours.at(name)))
#let ems = data.ems
#set document(title: data.title)
#set text(font: data.fonts, lang: data.lang, fill: ink, hyphenate: false,
  top-edge: (ems.leading - 0.3) * 1em, bottom-edge: -0.3em)
#set par(leading: 0em, spacing: ems.gap * 1em, linebreaks: "simple")
#set block(spacing: ems.gap * 1em)
#set list(marker: text(fill: accent, "•"), body-indent: (ems.bullet - 0.5) * 1em)

#let styled(cell) = if type(cell) == str { cell } else {
  if cell.marker != none { text(fill: rgb(cell.marker.last()), cell.marker.first() + "\u{a0}") }
  let body = text(fill: rgb(cell.colour), weight: if cell.bold { "bold" } else { "regular" },
    style: if cell.italic and not cell.bold { "italic" } else { "normal" }, cell.text)
  if cell.struck { strike(body) } else { body }
}

#let table-of(item) = {
  // A cell to write in is left white, inside a line that a photocopier keeps.
  let blank = table.cell(stroke: 0.6pt + grey, none)
  let cell(c) = if c == none { blank } else if type(c) == str { c }
    else { table.cell(fill: if c.fill != none { rgb(c.fill) }, styled(c)) }
  table(
    columns: item.columns.map(width => width * 1pt), rows: item.rows.map(height => height * 1pt),
    inset: (x: item.inset * 1pt, y: 0pt),
    align: item.right.map(flush => horizon + if flush { right } else { left }),
    stroke: (x, y) => (bottom: 0.5pt + faint),
    table.header(..item.header.map(cell), table.hline(stroke: 0.08em + accent)),
    ..item.cells.map(cell),
  )
}

// A line of a formula: phrases and strokes, whose places are in ems from its baseline.
#let line-of(line) = block(width: 100%, height: line.height * 1pt, spacing: 0pt, breakable: false, {
  set text(top-edge: "baseline", bottom-edge: "baseline")
  let at(x, y) = (line.x * 1pt + x * 1em, (line.box.up - y) * 1em)
  let run((letters, style)) = {
    letters = letters.replace(" ", "\u{a0}")
    if style == "sub" { text(size: ems.subscript * 1em, baseline: 0.28em, letters) }
    else if style == "italic" { text(style: "italic", letters) } else { letters }
  }
  if line.label != none { place(dy: line.box.up * 1em, styled(line.label)) }
  for (x, y, runs) in line.box.phrases {
    let (dx, dy) = at(x, y)
    place(dx: dx, dy: dy, box(width: 200%, runs.map(run).join()))
  }
  for (first, ..rest) in line.box.strokes {
    place(curve(stroke: (paint: ink, thickness: ems.rule * 1em, join: "round"),
      curve.move(at(..first)), ..rest.map(corner => curve.line(at(..corner)))))
  }
})

#let element(item) = {
  if item.kind == "table" { table-of(item) }
  else if item.kind == "working" { block(inset: (top: 0.1em), item.lines.map(line-of).join()) }
  else if item.kind == "item" { list(tight: false, item.text) }
  else { par(text(fill: if item.kind == "note" { grey } else { ink }, item.text)) }
}

#let picture-of(picture) = image(bytes(picture.svg), format: "svg", alt: picture.alt,
  width: picture.area.at(2) * 1pt)

#let within((x, y, width, height), body) = place(top + left, dx: x * 1pt, dy: y * 1pt,
  block(width: width * 1pt, height: height * 1pt, body))

#let deck(plan) = {
  let (_, _, width, height) = plan.areas.slide
  let panel(width, height) = within((0, 0, width, height), rect(width: 100%, height: 100%, fill: accent))
  let hang(pictures) = for picture in pictures { within(picture.area, picture-of(picture)) }
  let words((area, size), side, ..style) = within(area, align(side, text(size: size * 1pt,
    top-edge: 0.82em, bottom-edge: -0.26em, ..style)))
  set page(width: width * 1pt, height: height * 1pt, margin: 0pt)
  set text(size: plan.size * 1pt)
  show heading: it => it.body
  if data.title != "" {
    page({
      panel(plan.cover.panel, height)
      words(plan.cover.title, bottom, fill: white, weight: "bold", data.title)
      words(plan.cover.subtitle, top, fill: pale, data.subtitle)
      hang(plan.cover.pictures)
    })
  }
  for slide in plan.slides {
    page({
      panel(width, plan.band)
      words((plan.areas.title, slide.title-size), horizon,
        heading(text(size: slide.title-size * 1pt, fill: accent, slide.title)))
      for (blocks, area, gap) in slide.items {
        within((..area.slice(0, 3), height), stack(spacing: gap * 1pt, ..blocks.map(element)))
      }
      hang(slide.pictures)
      words((plan.areas.footer, 14), horizon, fill: grey,
        plan.footer + h(1fr) + context counter(page).display())
    })
  }
}

#let handout(plan) = {
  set page(width: plan.paper.first() * 1pt, height: plan.paper.last() * 1pt,
    margin: plan.margin * 1pt, numbering: if plan.numbered { "1" })
  set text(size: plan.size * 1pt)
  show heading: it => block(above: 1em, below: 0.35em, sticky: true,
    text(size: 13pt, fill: accent, it.body))
  let pane-of(pane) = if pane.picture == none { pane.blocks.map(element).join() }
    else { picture-of(pane.picture) }
  if data.title != "" { par(text(size: 22pt, weight: "bold", fill: accent, data.title)) }
  if data.subtitle != "" { par(text(fill: grey, data.subtitle)) }
  for (index, section) in plan.sections.enumerate() {
    if section.new-page and index > 0 { pagebreak(weak: true) }
    if section.title != "" { heading(section.title) }
    for row in section.rows {
      block(breakable: not row.whole, sticky: row.sticky, below: 0.8em, width: 100%, grid(
        columns: row.panes.map(pane => pane.width * 1pt), column-gutter: 1fr,
        ..row.panes.map(pane-of)))
    }
  }
}

#if "deck" in data { deck(data.deck) } else { handout(data.handout) }
