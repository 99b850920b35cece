// Runs the named programs of a folder, and prints each one's trace under its name.
import { resolve } from 'node:path'
import { pathToFileURL } from 'node:url'

const [folder, ...names] = process.argv.slice(2)
const load = (path) => import(pathToFileURL(resolve(folder, path)))
const print = (text) => new Promise((done) => process.stdout.write(text, done))
const kit = await load('kit.js')
for (const name of names) {
  await print(`\x1e${name}\n`)
  const trace = kit.reset()
  try {
    await (await load(`${name}/main.js`)).main()
  } catch (error) {
    trace.push(error instanceof SyntaxError ? `does not compile: ${error.message}` : `threw ${error.name}`)
  }
  await print(trace.map((line) => `${line}\n`).join(''))
}
