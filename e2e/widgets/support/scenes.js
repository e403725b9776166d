// Runs in a page, and reports the state of its widgets to the benchmark.
const readers = {}

export const root = document.getElementById('root')

/** Adds parts to the page's state. Each is a function that asks the library. */
export function report(parts) {
  Object.assign(readers, parts)
}

/** Draws the scene that the address names. */
export async function show(scenes, draw = (scene) => scene()) {
  await draw(scenes[new URLSearchParams(location.search).get('scene')])
  window.state = () => Object.fromEntries(Object.entries(readers).map(([name, read]) => [name, read() ?? null]))
}

/** Appends markup to the page, and gives its last element. */
export function add(markup) {
  root.insertAdjacentHTML('beforeend', markup)
  return root.lastElementChild
}
