/**
 * Runs in a real page, and gives it `bench`: a way to pick a control by seed, and to change the page around it.
 * The control carries `bench-truth`, which Errand does not read.
 */
export function installChanges() {
  const THESAURUS = Object.fromEntries(
    `save:store search:find submit:send delete:remove edit:modify view:see settings:preferences login:signin email:e-mail name:title
     message:note next:onward previous:earlier home:start dashboard:overview contact:reach add:insert close:shut more:further
     password:passphrase users:members help:assistance download:fetch cancel:abandon details:particulars`
      .split(/\s+/)
      .map((pair) => pair.split(':')),
  )
  const ADDITIONS = ['Go to _', '_ now', 'Your _', 'The _', '_ here', '_ →', 'Quick _', '_ details']
  const QUALIFIERS = ['_ all', '_ history', '_ later', '_ help', 'Undo _', '_ 2']
  const CONTROLS = 'a[href],button,input:not([type=hidden]),select,textarea'
  const pristine = document.body.cloneNode(true)
  let state = 1
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32
  const oneOf = (items) => items[Math.floor(random() * items.length)]
  const renamed = (name) =>
    `x${[...name].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) >>> 0, 7).toString(36)}`

  // The page must look the same under its new names.
  function restyle(rules) {
    for (const rule of rules) {
      if (rule.styleSheet) restyle(rule.styleSheet.cssRules)
      else if (rule.selectorText)
        rule.selectorText = rule.selectorText.replace(/\[[^\]]*\]|([.#])([a-z_][\w-]*)/gi, (all, sign, name) =>
          sign ? `:is(${all},${sign}${renamed(name)})` : all,
        )
      else if (rule.cssRules) restyle(rule.cssRules)
    }
  }
  for (const sheet of document.styleSheets) {
    try {
      restyle(sheet.cssRules)
    } catch {
      // It is another site's, and never loaded.
    }
  }

  function isShown(element) {
    const { width, height, right, left } = element.getBoundingClientRect()
    const isDrawn = element.checkVisibility({ visibilityProperty: true, opacityProperty: true })
    for (let each = element.parentElement; each !== document.body; each = each.parentElement)
      if (each.clientHeight === 0 && getComputedStyle(each).overflowY !== 'visible') return false
    return isDrawn && width > 3 && height > 3 && right > 0 && left < innerWidth
  }
  const shownControls = () => [...document.querySelectorAll(CONTROLS)].filter(isShown)

  function textsIn(element) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT)
    const texts = []
    while (walker.nextNode()) if (/\p{L}/u.test(walker.currentNode.data)) texts.push(walker.currentNode)
    return texts
  }

  /** Changes whichever of its texts names it. Says whether it had one. */
  function relabel(element, change) {
    const attribute = (name) =>
      element.getAttribute(name) && (element.setAttribute(name, change(element.getAttribute(name).trim())), true)
    const text = (holder) => {
      const [node] = holder ? textsIn(holder).filter((each) => !each.parentElement.closest('option,textarea')) : []
      return node && (node.data = ` ${change(node.data.trim())} `)
    }
    const isPressed = element.matches('[type=submit],[type=button]') && element.localName === 'input'
    return Boolean(
      attribute('aria-label') ||
      (isPressed ? attribute('value') : text(element.labels?.[0] ?? element)) ||
      attribute('placeholder') ||
      attribute('title'),
    )
  }

  function reworded(label) {
    const words = label.split(/\s+/)
    const known = words.findIndex((word) => Object.hasOwn(THESAURUS, word.toLowerCase()))
    const way = random()
    if (way < 0.4) return oneOf(ADDITIONS).replace('_', label)
    if (way < 0.6) return words.length > 2 ? words.slice(0, -1).join(' ') : `${label.toUpperCase()}…`
    if (known >= 0) return words.with(known, THESAURUS[words[known].toLowerCase()]).join(' ')
    // A word spelt backwards stands for a synonym that no list has.
    const longest = words.indexOf(words.toSorted((a, b) => b.length - a.length)[0])
    return words.with(longest, [...words[longest]].toReversed().join('')).join(' ')
  }

  function lookAlike(target, mayShareLabel) {
    const copy = target.cloneNode(true)
    for (const name of ['id', 'name', 'data-testid', 'bench-truth']) copy.removeAttribute(name)
    if (copy.href && copy.getAttribute('href') !== '#') copy.href = '/somewhere-else'
    if (target.labels?.[0]) copy.ariaLabel = textsIn(target.labels[0])[0]?.data.trim() ?? ''
    const isSame = mayShareLabel && random() < 0.5
    if (!isSame && !relabel(copy, (label) => oneOf(QUALIFIERS).replace('_', label))) return false
    const beside = random() < 0.5 ? target : oneOf(shownControls())
    ;(beside.closest('label') ?? beside)[oneOf(['before', 'after'])](copy)
    return true
  }

  const CHANGES = {
    rename() {
      for (const element of document.querySelectorAll('body *')) {
        if (element.classList.length > 0) element.setAttribute('class', [...element.classList].map(renamed).join(' '))
        for (const name of ['id', 'for', 'aria-labelledby', 'aria-describedby', 'aria-controls']) {
          const ids = element.getAttribute(name)
          if (ids) element.setAttribute(name, ids.split(' ').map(renamed).join(' '))
        }
      }
      return true
    },
    wrap(target) {
      for (let each = target; each !== document.body; each = each.parentElement) {
        if (each !== target && (random() < 0.5 || each.matches('li,tr,td,th,tbody,thead,legend'))) continue
        const wrapper = document.createElement(getComputedStyle(each).display.startsWith('inline') ? 'span' : 'div')
        each.replaceWith(wrapper)
        wrapper.append(each)
        each = wrapper
      }
      return true
    },
    reorder(target) {
      const groups = []
      for (let each = target; each !== document.body; each = each.parentElement) {
        const alike = [...each.parentElement.children].filter(
          (other) => other.localName === each.localName && isShown(other),
        )
        if (alike.length > 1 && !each.matches('td,th')) groups.push(alike)
      }
      const group = oneOf(groups.slice(0, 2))
      if (!group) return false
      const places = group.map((each) => each.parentNode.insertBefore(document.createComment(''), each))
      const shuffled = group
        .map((each) => [random(), each])
        .toSorted((a, b) => a[0] - b[0])
        .map(([, each]) => each)
      if (shuffled.every((each, index) => each === group[index])) shuffled.reverse()
      for (const [index, place] of places.entries()) place.replaceWith(shuffled[index])
      // Changing places with an exact copy is no change that anyone could see.
      const own = group.findIndex((each) => each.contains(target))
      const markup = (element) => element.outerHTML.replace(' bench-truth=""', '').replace(/\s+/g, '')
      return shuffled[own] === group[own] || markup(shuffled[own]) !== markup(group[own])
    },
    reword: (target) => relabel(target, reworded),
    imitate: (target) => lookAlike(target, true),
    imitateLoosely: (target) => lookAlike(target, false),
    remove: (target) => (target.remove(), true),
  }

  window.bench = {
    /** Restores the page and marks a control. Links, buttons and fields have equal chances. */
    pick(seed) {
      state = seed
      for (let round = 0; round < 5; round++) state ^= Math.floor(random() * 2 ** 16)
      document.body.replaceWith(pristine.cloneNode(true))
      const sortOf = (each) =>
        each.localName === 'a' ? 'link' : each.matches('button,[type=submit],[type=button]') ? 'button' : 'field'
      const target = oneOf(oneOf(Object.values(Object.groupBy(shownControls(), sortOf))))
      target.setAttribute('bench-truth', '')
    },
    /** Says whether the changes could be made, and left the control in sight unless they removed it. */
    change(names) {
      const target = document.querySelector('[bench-truth]')
      return names.every((name) => CHANGES[name](target)) && (!target.isConnected || isShown(target))
    },
  }
}
