import { trustedOrigin } from '../shared/browser/addresses.ts'

export interface LaunchOptions {
  hasWindow: boolean
  /** Whether anyone can answer a pause. */
  attended: boolean
  takeFocus: boolean
  trusted: string[]
}

/** The switches that the CLI passes. None is named `--headless`, which Chromium would take for its own. */
export function launchOptions(argv: string[]): LaunchOptions {
  const hasWindow = !argv.includes('--no-window')
  return {
    hasWindow,
    attended: hasWindow && !argv.includes('--unattended'),
    takeFocus: !argv.includes('--background'),
    trusted: argv
      .filter((each) => each.startsWith('--trust='))
      .map((each) => trustedOrigin(each.slice('--trust='.length))),
  }
}

/** The web addresses among the arguments, which is how the system hands a link to its default browser. */
export function linksIn(argv: string[]): string[] {
  return argv.filter((each) => /^https?:\/\//i.test(each) && URL.canParse(each))
}
