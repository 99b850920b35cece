- forbid: /\.format\(/
  fix: &one_slot {match: "'$A{}$B'.format($C)", rewrite: "f'$A{$C}$B'"}
  src/a.py:
    a raw string stays raw: ["x = r'{}\\bin'.format(a)\n", "x = fr'{a}\\bin'\n"]
    a value with the string's quotes: ["x = 'a {}'.format(','.join(b))\n", "x = f\"a {','.join(b)}\"\n"]
    a value with both kinds of quotes: ["x = 'a {}'.format(g('b', \"c\"))\n", escalated, unfit-capture]
    only a piece with a slot gets the prefix: ["g('a '\n  'b {}'\n  'c'.format(d))\n", "g('a '\n  f'b {d}'\n  'c')\n"]
    pieces with too many slots: ["g('a {}'\n  'b {}'.format(d))\n", escalated, no-match]
    pieces of which one is raw: ["g(r'a\\b '\n  'b {}'.format(d))\n", escalated, no-match]
    a comment between pieces: ["g('a '  # one\n  'b {}'.format(d))\n", escalated, no-match]
    bytes: ["x = b'{}'.format(a)\n", escalated, no-match]
    a character that is given by name: ["g('\\N{BULLET} '\n  'b {}'.format(d))\n", escalated, no-match]
- forbid: /\.format\(/
  fix: *one_slot
  files: {src/b.py: "g(\n    f'a '\n    f'b {c}'\n)\n"}
  src/a.py:
    every piece gets the prefix where the project writes it so: ["g('a '\n  'b {}'.format(d))\n", "g(f'a '\n  f'b {d}')\n"]
