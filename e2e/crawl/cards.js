// Plays the user. This is all that the crawl knows of cards.

/**
 * @typedef {object} Card
 * @property {number} at
 * @property {string} text As the window shows it.
 * @property {'approve' | 'deny' | 'handBack'} answer
 * @property {boolean} isLeaving It asks to open another site, which is always denied.
 * @property {object} pause What the window was given to show, without its picture.
 */

/**
 * @param {import('@playwright/test').Page} ui
 * @param {'approve' | 'deny'} answer
 */
export async function answerCards(ui, answer) {
  const user = { answer, /** @type {Card[]} */ cards: [], /** Ends when no card waits. */ done: Promise.resolve() }
  const seen = new Set()

  async function answerOne(pause) {
    const at = Date.now()
    const shown = ui.locator('.pauses > *').first()
    const text = await shown.innerText({ timeout: 3000 }).catch(() => 'The card was gone before it could be read.')
    const isLeaving = pause.risk === 'visit'
    const given = pause.kind === 'handover' ? 'handBack' : isLeaving ? 'deny' : user.answer
    user.cards.push({ at, text, answer: given, isLeaving, pause: { ...pause, picture: undefined } })
    const input = given === 'handBack' ? { spaceId: pause.spaceId } : { pauseId: pause.id, note: '' }
    // The page may have withdrawn the card by now.
    await ui.evaluate((args) => window.errand.call(...args), [given, input]).catch(() => {})
  }

  await ui.exposeFunction('onPauses', (pauses) => {
    for (const pause of pauses.filter(({ id }) => !seen.has(id))) {
      seen.add(pause.id)
      user.done = user.done.then(() => answerOne(pause))
    }
  })
  await ui.evaluate(`void errand.on('state', ({ pauses }) => onPauses(pauses).catch(() => {}))`)
  return user
}
