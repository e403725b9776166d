const FRAME_SOURCES = ['captcha', 'challenges.cloudflare.com', 'turnstile', 'arkoselabs']
const CAPTCHA = [
  ...FRAME_SOURCES.map((source) => `iframe[src*="${source}" i]`),
  'iframe[title*=captcha i],img[alt*=captcha i],img[src*=captcha i],input[name*=captcha i]',
  '.captcha,#captcha,.g-recaptcha:not(button),.h-captcha:not(button),.cf-turnstile',
].join(',')
const ANSWER_FIELD = '[name$="captcha-response"],[name=cf-turnstile-response]'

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
