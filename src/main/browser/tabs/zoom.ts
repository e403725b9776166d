import type { Setting } from '../../store/settings.ts'
import type { Spaces } from '../spaces/spaces.ts'
import type { Tab } from './tab.ts'
import { zoomOnly } from './versions.ts'

const STEPS = [0.3, 0.5, 0.67, 0.75, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5]

/** The zoom that the user chose for each site. An agent's tab is always at 100%. */
export class Zoom {
  private readonly stored: Map<string, number>
  /** Signed-out Spaces keep their zoom in memory only, each under its cookie jar. */
  private readonly passing = new Map<string, Map<string, number>>()

  constructor(
    private readonly spaces: Spaces,
    private readonly setting: Setting<[string, number][]>,
  ) {
    this.stored = new Map(setting.get())
    spaces.on('woke', (tab, { contents }) => {
      contents.on('did-navigate', () => this.apply(tab))
      contents.on('zoom-changed', (_, direction) => this.change(tab, direction))
    })
    spaces.on('changedHands', (tab) => this.apply(tab))
    spaces.on('jarEmptied', (jar) => this.passing.delete(jar))
    spaces.on('forgot', (isMeant, since) => {
      if (since > 0) return
      for (const host of this.stored.keys()) if (isMeant(`http://${host}`)) this.stored.delete(host)
      this.commit()
    })
  }

  change(tab: Tab, to: 'in' | 'out' | 'reset'): void {
    const { host } = tab
    if (!tab.isUsers || !host) return
    const factor = to === 'reset' ? 1 : (STEPS[STEPS.indexOf(tab.zoom) + (to === 'in' ? 1 : -1)] ?? tab.zoom)
    if (factor === 1) this.factorsFor(tab).delete(host)
    else this.factorsFor(tab).set(host, factor)
    this.commit()
  }

  private commit(): void {
    this.setting.set([...this.stored])
    for (const tab of this.spaces.tabs) this.apply(tab)
  }

  private factorsFor({ space: { signedOut, jar } }: Tab): Map<string, number> {
    if (signedOut && !this.passing.has(jar)) this.passing.set(jar, new Map())
    return this.passing.get(jar) ?? this.stored
  }

  private apply(tab: Tab): void {
    const factor = (tab.isUsers && this.factorsFor(tab).get(tab.host)) || 1
    if (!tab.view || (factor === 1 && tab.zoom === 1)) return
    tab.zoom = factor
    if (!tab.view.contents.isCrashed()) zoomOnly(tab.view.contents, factor)
    tab.changed()
  }
}
