// Functions that a site sends to its page. Each must stand alone.

/** Waits until the page has gone 100 ms with no change and no animation, or for three seconds if it never does. */
export async function rest() {
  let isBusy = true
  const observer = new MutationObserver(() => (isBusy = true))
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true })
  // A chart that is drawing itself changes no DOM, but asks for frames.
  const requestAnimationFrame = window.requestAnimationFrame.bind(window)
  window.requestAnimationFrame = (callback) => {
    isBusy = true
    return requestAnimationFrame(callback)
  }
  const isTransition = (animation) => animation instanceof CSSTransition && animation.playState === 'running'
  for (const giveUpAt = performance.now() + 3000; isBusy && performance.now() < giveUpAt;) {
    isBusy = document.getAnimations().some(isTransition)
    await new Promise((resolve) => setTimeout(resolve, 100))
  }
  window.requestAnimationFrame = requestAnimationFrame
  observer.disconnect()
  // Forces layout, which a tab that is not being drawn would leave to the first snapshot.
  return document.body.offsetHeight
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
