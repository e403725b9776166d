import { app, session as sessions, type Session } from 'electron'
import type { Spelling } from '../../../shared/bridge.ts'
import type { Setting } from '../../store/settings.ts'
import type { Spaces } from '../spaces/spaces.ts'

export type SpellingChoice = Pick<Spelling, 'isOn' | 'language'>

/** macOS has a checker of its own, which picks the language and downloads nothing. */
const IS_NATIVE = process.platform === 'darwin'

/** Checks what is typed in pages. Chromium downloads its dictionary, so that waits for the user to switch it on. */
export class SpellCheck {
  private readonly languages = IS_NATIVE ? [] : sessions.defaultSession.availableSpellCheckerLanguages
  private choice: SpellingChoice

  constructor(
    private readonly spaces: Spaces,
    private readonly stored: Setting<SpellingChoice>,
  ) {
    const preferred = app.getPreferredSystemLanguages().flatMap((each) => [each, each.split('-')[0]!])
    const language = preferred.find((each) => this.languages.includes(each)) ?? 'en-US'
    this.choice = stored.get() ?? { isOn: IS_NATIVE, language }
    spaces.on('woke', (_, { contents }) => this.applyTo(contents.session))
  }

  get state(): Spelling {
    return { ...this.choice, languages: this.languages }
  }

  choose(choice: SpellingChoice): void {
    if (!IS_NATIVE && !this.languages.includes(choice.language))
      throw new Error('There is no dictionary for that language.')
    this.stored.set((this.choice = choice))
    for (const { view } of this.spaces.tabs) if (view) this.applyTo(view.contents.session)
  }

  private applyTo(session: Session): void {
    const { isOn, language } = this.choice
    const mirror = process.env.ERRAND_DICTIONARY_URL
    if (mirror) session.setSpellCheckerDictionaryDownloadURL(mirror)
    session.setSpellCheckerLanguages(isOn ? [language] : [])
    session.setSpellCheckerEnabled(isOn)
  }
}
