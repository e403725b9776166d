/** What Chromium must be started with for this folder's code to work. */
export const CHROMIUM_SWITCHES = {
  // Names and roles from the accessibility tree, with no round trip for each element.
  'enable-blink-features': 'ComputedAccessibilityInfo',
  // Chromium 130 crashes when it reclaims a wrapper from the isolated world of a page that has been left.
  'js-flags': '--no-reclaim-unmodified-wrappers',
}
