// Functions that a site sends to its page. Each must stand alone.

/** Waits until the DOM has been still for 100 ms and is painted, or for two seconds on a page that never rests. */
export function rest() {
  return new Promise((resolve) => {
    const done = () => {
      observer.disconnect()
      requestAnimationFrame(() => setTimeout(resolve))
      // A tab that is not being drawn gets no frames.
      setTimeout(() => resolve(document.body.offsetHeight), 50)
    }
    const giveUpAt = performance.now() + 2000
    let timer = setTimeout(done, 100)
    const observer = new MutationObserver(() => {
      if (performance.now() > giveUpAt) return
      clearTimeout(timer)
      timer = setTimeout(done, 100)
    })
    observer.observe(document, { subtree: true, childList: true, characterData: true })
  })
}

/**
 * Replaces a notice with a button at the top of the page, and lays the page out.
 * @param {string} label
 */
export function showNotice(label) {
  document.getElementById('notice-from-bench')?.remove()
  const style = 'position:fixed;top:0;left:40%;z-index:99999;background:white'
  const notice = `<div id="notice-from-bench" style="${style}"><button>${label}</button></div>`
  document.body.insertAdjacentHTML('afterbegin', notice)
  return document.body.offsetHeight
}

/** @param {string} url */
export function leaveFor(url) {
  setTimeout(() => location.replace(url))
}
