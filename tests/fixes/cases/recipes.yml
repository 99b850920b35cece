- forbid: /localStorage/
  fix: &move {strategy: replace_with, find: localStorage, replace: chrome.storage.local}
  src/a.ts:
    every write: ["localStorage.setItem(k + 1, f(a, b))\nlocalStorage.removeItem('a')\nlocalStorage.clear()\n", "chrome.storage.local.set({ [k + 1]: f(a, b) })\nchrome.storage.local.remove('a')\nchrome.storage.local.clear()\n"]
    a literal key: ["localStorage.setItem('a', b);\n", "chrome.storage.local.set({ ['a']: b });\n"]
    through window: ["window.localStorage.clear()\n", "chrome.storage.local.clear()\n"]
    over lines: ["localStorage.setItem(\n  k,\n  v,\n)\n", "chrome.storage.local.set({ [k]: v })\n"]
    as an arrow's body: ["f = () => localStorage.setItem(k, v)\n", "f = () => chrome.storage.local.set({ [k]: v })\n"]
    a read inside a write: ["localStorage.setItem(k, localStorage.getItem(j))\n", escalated, no-match, cannot be moved]
    a property: ["localStorage.clear()\nlocalStorage.a = 1\n", escalated, no-match, cannot be moved]
    a reference: ["const s = localStorage\n", escalated, no-match, cannot be moved]
    a spread: ["localStorage.setItem(...pair)\n", escalated, no-match, cannot be moved]
    part of a name: ["const localStorageKey = 'a'\n", escalated, no-match, cannot be moved]
    another object's: ["frame.localStorage.clear()\n", escalated, no-match, cannot be moved]
    shadowed: ["const f = (localStorage) => localStorage.clear()\n", escalated, no-match]
    chrome is shadowed: ["const f = (chrome) => localStorage.clear()\n", escalated, shadowed-name, the file's own]
    named in a comment too: ["// Saves to localStorage.\nlocalStorage.clear()\n", escalated, match-in-comment]
    a read on an ignored line: ["localStorage.clear()\nx = localStorage.getItem(k) // healbot: ignore RULE-001\n", escalated, no-match, "cannot be moved"]
- forbid: /localStorage/
  fix: *move
  files: {src/b.ts: "x = localStorage.getItem(k)\n"}
  src/a.ts:
    a read in another file: ["localStorage.setItem(k, v)\n", escalated, moves-together, move together]
- forbid: /localStorage\.setItem/
  fix: *move
  src/a.ts:
    a read that the rule does not match: ["localStorage.setItem(k, v)\nx = localStorage.getItem(k)\n", escalated, no-match, cannot be moved]
- forbid: /localStorage\.setItem/
  fix: *move
  files: {src/b.ts: "x = localStorage.getItem(k)\n"}
  src/a.ts:
    a read elsewhere that the rule does not match: ["localStorage.setItem(k, v)\n", escalated, moves-together, src/b.ts]
- forbid: /localStorage\./
  pattern: {strategy: replace_with, find: '\blocalStorage\b', replace_pattern: chrome.storage.local}
  src/a.js:
    from a stored pattern: ["localStorage.removeItem(k)\n", "chrome.storage.local.remove(k)\n"]
