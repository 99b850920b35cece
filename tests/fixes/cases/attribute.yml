- forbid: /<img\b(?![^>]*loading=)/
  fix: {strategy: add_attribute, find: <img, add: 'loading="lazy"'}
  src/a.tsx:
    self-closing: ["x = <p>é<img src={a} /><img/></p>\n", "x = <p>é<img src={a} loading=\"lazy\" /><img loading=\"lazy\"/></p>\n"]
    an arrow in an attribute: ["x = <img onLoad={() => a > b} />\n", escalated, still-violates]
    one attribute a line: ["x = (\r\n\t<img\r\n\t\tsrc={a}\r\n\t/>\r\n)\r\n", "x = (\r\n\t<img\r\n\t\tsrc={a}\r\n\t\tloading=\"lazy\"\r\n\t/>\r\n)\r\n"]
    a comment after the last attribute: ["x = <img\n  src={a} // Why.\n/>\n", "x = <img\n  src={a} // Why.\n  loading=\"lazy\"\n/>\n"]
    a spread keeps the last word: ["x = <img {...p} />\n", suggested, guessed, "x = <img loading=\"lazy\" {...p} />\n"]
    inside another's attribute: ["x = <A icon={<img />} />\n", "x = <A icon={<img loading=\"lazy\" />} />\n"]
    in a string: ["x = '<img src=a>'\n", escalated, false-match, not in the opening tag]
    in an attribute's string: ["x = <A html=\"<img src=a>\" />\n", escalated, false-match, not in the opening tag]
    in a comment of another tag: ["x = <A /* <img> */ />\n", escalated, false-match, not in the opening tag]
  src/a.html:
    no grammar: ["<img src=a>\n", escalated, no-grammar]
- forbid: /target="_blank"(?![^>]*noopener)/
  fix: {strategy: add_attribute, add: 'rel="noopener"'}
  src/a.jsx:
    a match on an attribute: ["x = <a target=\"_blank\" href={b}>c</a>\n", "x = <a target=\"_blank\" href={b} rel=\"noopener\">c</a>\n"]
    there with another value: ["x = <a target=\"_blank\" rel=\"me\">c</a>\n", escalated, name-taken, is there already]
- forbid: /<button(?![^>]*aria-label)[^>]*>\s*<(?:svg|img|[A-Z]\w*)[^>]*>\s*<\/button>/
  pattern: {strategy: add_attribute, find: '<button([^>]*)>\s*<(svg|img|[A-Z]\w*)', add: 'aria-label="{inferred_action}"'}
  src/a.tsx:
    edit and close: ["x = <p><button><EditIcon /></button><button>\n<CloseIcon size={1} />\n</button></p>\n", "x = <p><button aria-label=\"Edit\"><EditIcon /></button><button aria-label=\"Close\">\n<CloseIcon size={1} />\n</button></p>\n"]
    a button with words is left: ["x = <p><button><EditIcon /></button><button><EditIcon /> Edit</button></p>\n", "x = <p><button aria-label=\"Edit\"><EditIcon /></button><button><EditIcon /> Edit</button></p>\n"]
    an unclear name: ["x = <button><SparkleIcon /></button>\n", suggested, guessed, "x = <button aria-label=\"Sparkle\"><SparkleIcon /></button>\n"]
    no name: ["x = <button><svg /></button>\n", suggested, guessed, "x = <button aria-label=\"Action\"><svg /></button>\n"]
    a spread may hold a better label: ["x = <button {...p}><EditIcon /></button>\n", suggested, guessed, "x = <button aria-label=\"Edit\" {...p}><EditIcon /></button>\n"]
- forbid: /<img \/>/
  fix: {strategy: add_attribute, add: 'alt="{description}"'}
  src/a.tsx:
    a placeholder is never left: ["x = <img />\n", escalated, unfilled-placeholder, placeholder]
