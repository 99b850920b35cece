# A replace_with hint with this `find` and `replace` follows the moves instead of replacing text.
# The first move that matches a use wins. A use that none matches stops the move for the rule's whole scope.
- find: localStorage
  replace: chrome.storage.local
  owners: [window, self, globalThis]
  caveat: chrome.storage.local has other methods, and its reads are asynchronous
  moves:
    - {match: "localStorage.setItem($KEY, $VALUE)", rewrite: "chrome.storage.local.set({ [$KEY]: $VALUE })"}
    - {match: "localStorage.removeItem($KEY)", rewrite: "chrome.storage.local.remove($KEY)"}
    - {match: "localStorage.clear()", rewrite: "chrome.storage.local.clear()"}

- find: sessionStorage
  replace: chrome.storage.session
  owners: [window, self, globalThis]
  caveat: chrome.storage.session has other methods, and its reads are asynchronous
  moves:
    - {match: "sessionStorage.setItem($KEY, $VALUE)", rewrite: "chrome.storage.session.set({ [$KEY]: $VALUE })"}
    - {match: "sessionStorage.removeItem($KEY)", rewrite: "chrome.storage.session.remove($KEY)"}
    - {match: "sessionStorage.clear()", rewrite: "chrome.storage.session.clear()"}
