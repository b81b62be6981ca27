name: latex
about: LaTeX engines, latexmk and BibTeX
commands: [pdflatex|xelatex|lualatex|latex|latexmk|tectonic|bibtex|biber]
syntax:
  pdflatex|xelatex|lualatex|latex|latexmk:
    longFlags: true
output: diagnostics
finishes: true
flags:
  live: [-pvc]
detect: 'This is (?:pdf|Xe|Lua\w*)TeX, Version'
patterns:
  outcome: "^(?:Output written on|No pages of output|Latexmk: (?:Errors|All targets))"
  failure: '^! |^\S+\.tex:\d+: '
  warning: '^(?:LaTeX|Package \w+|Class \w+|LaTeX Font) Warning: |^(?:Over|Under)full \\[hv]box|pdfTeX warning|^Warning--'
  detail: '^l\.\d+ '
  routine:
    - '^[() ]*[(<{]?(?:/usr/|/opt/|/var/lib/texmf|/Library/TeX)|\.(?:pfb|enc|map)[>}]|^[\w./-]*\.(?:sty|cls|def|cfg|fd|clo|tex)\)+|^[() ]+$'
    - '^(?:This is \w+TeX| restricted \\write18|entering extended mode|LaTeX2e <|L3 programming layer|Document Class: |For additional information|\*geometry\*|\[Loading MPS|Transcript written|\(see the transcript)'
    - '^(?:See the \w+ (?:manual|package)|Type +H <return>| \.\.\.$)'
  quote: '\\(?:OT1|T1|TU|OML|OMS)/'
