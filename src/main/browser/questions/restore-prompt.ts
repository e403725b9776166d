/** Electron makes `prompt` throw in the top frame only, so a blank frame lends its own. */
export const RESTORE_PROMPT = `if (window === top) {
  const prompt = (...args) => {
    const frame = document.documentElement.appendChild(document.createElement('iframe'))
    try { return frame.contentWindow.prompt(...args) } finally { frame.remove() }
  }
  window.prompt = prompt
  document.addEventListener('readystatechange', () => { if (String(window.prompt).includes('[native code]')) window.prompt = prompt }, { once: true })
}`
