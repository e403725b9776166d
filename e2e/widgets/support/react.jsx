import { useState } from 'react'
import { flushSync } from 'react-dom'
import { createRoot } from 'react-dom/client'
import { report, root, show } from './scenes.js'

/** The state of a controlled widget, which the page reports under `name`. */
export function useReported(name, initial, describe = (value) => value) {
  const [value, onChange] = useState(initial)
  report({ [name]: () => (value === null || value === undefined ? null : describe(value)) })
  return { value, onChange }
}

export function showComponents(scenes) {
  root.style.cssText = 'display: grid; gap: 20px; grid-template-columns: 420px; justify-items: stretch'
  return show(scenes, (Scene) => flushSync(() => createRoot(root).render(<Scene />)))
}
