/**
 * Listens on the window for good, and gives a function to call before relying on that. Each new listener would move
 * the browser's count, and a moved count has the main process list all of the page's listeners again.
 */
export function lastingListener(types: string[], listener: (event: Event) => void): () => void {
  let root: Element | undefined
  const listen = (): void => {
    // `document.open` removes every listener, and makes a new root.
    if (root === document.documentElement) return
    root = document.documentElement
    for (const type of types) addEventListener(type, listener, true)
  }
  listen()
  return listen
}
