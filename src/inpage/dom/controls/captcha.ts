const FRAME_SOURCES = ['captcha', 'challenges.cloudflare.com', 'turnstile', 'arkoselabs']
const CAPTCHA = [
  ...FRAME_SOURCES.map((source) => `iframe[src*="${source}" i]`),
  'iframe[title*=captcha i],img[alt*=captcha i],img[src*=captcha i],input[name*=captcha i]',
  '.captcha,#captcha,.g-recaptcha:not(button),.h-captcha:not(button),.cf-turnstile',
].join(',')
const ANSWER_FIELD = '[name$="captcha-response"],[name=cf-turnstile-response]'
const MOST_TEXT_ON_A_WALL = 300
const MARGINS = 'header,nav,aside,footer'
const OTHER_WORK = 'table,article,select,textarea,input:not([type=hidden],[type=submit],[type=button],[type=image])'

/** A score-only captcha shows a badge, and asks nothing of anyone. */
function asksSomething(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect()
  const isBadge = element.closest('.grecaptcha-badge') || element.getAttribute('src')?.includes('size=invisible')
  return !isBadge && width > 20 && height > 12 && element.checkVisibility({ visibilityProperty: true })
}

export function isCaptcha(element: Element): boolean {
  return element.matches(CAPTCHA) && element !== document.body
}

export function hasUnsolvedCaptcha(root: ParentNode): boolean {
  if (![...root.querySelectorAll(CAPTCHA)].some(asksSomething)) return false
  return (
    !root.querySelector<HTMLInputElement>(ANSWER_FIELD)?.value &&
    !root.querySelector<HTMLInputElement>('input[name*=captcha i]')?.value
  )
}

/** The page has nothing to read or fill in but a captcha. Any other stops the agent only when it acts on it or on its form. */
export function isCaptchaWall(): boolean {
  if (!hasUnsolvedCaptcha(document)) return false
  const captchas = [...document.querySelectorAll(CAPTCHA)].filter(asksSomething)
  if (captchas.every((each) => each.closest(MARGINS))) return false
  const isOtherWork = (element: Element): boolean =>
    element.checkVisibility() &&
    !element.closest(`${MARGINS},[id*=captcha i]`) &&
    !captchas.some((each) => each.contains(element) || element.contains(each))
  if ([...document.querySelectorAll(OTHER_WORK)].some(isOtherWork)) return false
  const margins = [...document.querySelectorAll<HTMLElement>(`:is(${MARGINS}):not(:is(${MARGINS}) *)`)]
  const length = margins.reduce((rest, { innerText }) => rest - innerText.length, document.body.innerText.length)
  return length < MOST_TEXT_ON_A_WALL
}
