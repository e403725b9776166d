/** What Chromium must be started with for this folder's code to work. */
export const CHROMIUM_SWITCHES = {
  // Names and roles from the accessibility tree, with no round trip for each element.
  'enable-blink-features': 'ComputedAccessibilityInfo',
  // Otherwise a page that has loaded but not yet been drawn drops its input.
  'allow-pre-commit-input': '',
  // Chromium 130 crashes when it reclaims a wrapper from the isolated world of a page that has been left.
  'js-flags': '--no-reclaim-unmodified-wrappers',
}
