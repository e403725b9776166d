import type { TabView } from '../tabs/tab-view.ts'
import type { Tab } from '../tabs/tab.ts'

/**
 * Runs in each frame. React keeps a field's default in step with its value, so after any typing a full field counts.
 * A search that the address repeats will come back with the page.
 */
function hasInput(wasActedOn: boolean, wasTypedIn: boolean): boolean {
  if (!wasActedOn && !wasTypedIn && !navigator.userActivation.hasBeenActive) return false
  const query = [...new URLSearchParams(location.search).values()]
  const isEdited = (element: Element): boolean => {
    if (element.shadowRoot && [...element.shadowRoot.querySelectorAll('*')].some(isEdited)) return true
    if (element instanceof HTMLOptionElement) return element.selected && !element.defaultSelected && element.index > 0
    if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement))
      return (
        wasTypedIn && element instanceof HTMLElement && element.isContentEditable && element.textContent.trim() !== ''
      )
    if (element instanceof HTMLInputElement && /checkbox|radio/.test(element.type))
      return element.checked !== element.defaultChecked
    if (/hidden|submit|button|reset|image|search|range|color/.test(element.type) || element.readOnly) return false
    const { value, defaultValue } = element
    return value !== '' && !query.includes(value) && (wasTypedIn || value !== defaultValue)
  }
  return [...document.querySelectorAll('*')].some(isEdited)
}

export function noteTyping(tab: Tab, { contents }: TabView): void {
  contents.on('before-input-event', (_, { key, control, meta, alt }) => {
    const isShortcut = (control || meta) && !alt && key !== 'v'
    if ((key.length === 1 || key === 'Process') && !isShortcut) tab.wasTypedIn = true
  })
  contents.on('context-menu', (_, { isEditable }) => {
    if (isEditable) tab.wasTypedIn = true
  })
}

/** A page that does not answer is taken to hold unsaved input. */
export async function holdsUnsavedInput({ view, wasActedOn, wasTypedIn }: Tab): Promise<boolean> {
  if (!view || view.failure || view.contents.getURL() === '') return false
  const code = `(${String(hasInput)})(${wasActedOn}, ${wasTypedIn})`
  return view
    .inEachFrame((frame) => frame.executeJavaScript(code))
    .then(
      (each) => each.includes(true),
      () => true,
    )
}
