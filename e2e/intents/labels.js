// Helpers for the model-labelled pages. A label is a CSS selector that the right element matches, or null where the
// page has none and the intent must be refused.
export const ARTICLE = '<h1>Shop</h1><p>Wool socks.</p>'
export const style = (href) => `<link rel=stylesheet href=${href}>`
export const script = (src) => `<script src=${src}></script>`
/** Waits for a banner that fades in. */
export const SHOWN = 'new Promise((resolve) => setTimeout(resolve, 500))'
export const DEBIAN = '/debian/usr/share'

/** One page in several languages. */
export const inLanguages = (languages, pageIn) => languages.split(' ').map(pageIn)
