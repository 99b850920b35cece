// What the fixes import.
export const twice = (x) => x * 2
export const clean = (x) => x
export const Box = ({ children }) => ['box', children]
