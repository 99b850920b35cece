// The library that planted programs call. Each effect adds a line to the trace.
let trace = []
let count = 0

export function reset() {
  count = 0
  return (trace = [])
}

export function show(...values) {
  if (trace.length > 500) throw new RangeError('the program does not end')
  trace.push(JSON.stringify(values, (_, value) => (typeof value === 'function' ? 'a function' : value)))
}

export function tick() {
  show('tick', ++count)
  return count
}

/** Stands in for any function or object, and tells when it is called. @type {any} */
export const decoy = new Proxy(() => (show('decoy'), 99), { get: (_, key) => (key === 'then' ? undefined : decoy) })

export const h = (tag, props, ...children) => (typeof tag === 'function' ? tag({ ...props, children }) : [tag, props, children])

// What the rules forbid.
export const oldTwice = (x) => x * 2
export const square = (x) => x * x
export const takeFrom = (x, y) => y - x
export const first = (x, _) => x
export const when = (x, y) => (x > 0 ? y : 0)
export const textOf = (x) => x.toString().length
export const emit = (x) => (show('emit', x), x)
/** @returns {any} */
export const debug = (..._) => true
export const OldBox = ({ children }) => ['box', children]
