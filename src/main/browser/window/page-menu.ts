import {
  clipboard,
  Menu,
  type BrowserWindow,
  type ContextMenuParams,
  type MenuItemConstructorOptions,
  type Point,
  type WebContents,
} from 'electron'
import { clip, squash } from '../../../shared/text/strings.ts'
import { printPage, savePdf } from '../tabs/printing.ts'
import type { TabView } from '../tabs/tab-view.ts'
import type { Tab } from '../tabs/tab.ts'

type Item = MenuItemConstructorOptions

export interface MenuActions {
  search(text: string): void
  /** Readies the composer for a question about the tab's page, or about what is selected there. */
  ask(tab: Tab, selection?: string): void
  openSignedOut(url: string): void
  /** Shows the user a failure. */
  attempt(work: Promise<unknown>): void
}

const item = (label: string, run: () => unknown, enabled = true): Item => ({ label, enabled, click: () => void run() })
const isWeb = (url: string): boolean => /^https?:/.test(url)

function editItems(contents: WebContents, { isEditable, selectionText, editFlags }: ContextMenuParams): Item[] {
  const copy = item('Copy', () => contents.copy(), editFlags.canCopy)
  if (!isEditable) return selectionText ? [copy] : []
  return [
    item('Undo', () => contents.undo(), editFlags.canUndo),
    item('Cut', () => contents.cut(), editFlags.canCut),
    copy,
    item('Paste', () => contents.paste(), editFlags.canPaste),
    item('Select all', () => contents.selectAll(), editFlags.canSelectAll),
  ]
}

function spellingItems(contents: WebContents, { misspelledWord, dictionarySuggestions }: ContextMenuParams): Item[] {
  if (!misspelledWord) return []
  const { session } = contents
  return [
    ...dictionarySuggestions.map((word) => item(word, () => contents.replaceMisspelling(word))),
    item('Add to dictionary', () => session.addWordToSpellCheckerDictionary(misspelledWord), session.isPersistent()),
  ]
}

function linkItems(tab: Tab, { linkURL }: ContextMenuParams, actions: MenuActions): Item[] {
  if (!linkURL) return []
  const copy = item('Copy link address', () => clipboard.writeText(linkURL))
  if (!isWeb(linkURL)) return [copy]
  return [
    item('Open link in new tab', () => tab.space.addPopup(tab, linkURL, true)),
    item('Open link in a signed-out Space', () => actions.openSignedOut(linkURL)),
    item('Download link', () => tab.contents.downloadURL(linkURL)),
    copy,
  ]
}

function mediaItems(tab: Tab, { mediaType, srcURL, x, y }: ContextMenuParams): Item[] {
  if (!['image', 'video', 'audio'].includes(mediaType)) return []
  return [
    item(`Open ${mediaType} in new tab`, () => tab.space.addPopup(tab, srcURL, true), isWeb(srcURL)),
    item(`Download ${mediaType}`, () => tab.contents.downloadURL(srcURL), /^(https?|data|blob):/.test(srcURL)),
    ...(mediaType === 'image' ? [item('Copy image', () => tab.contents.copyImageAt(x, y))] : []),
    item(`Copy ${mediaType} address`, () => clipboard.writeText(srcURL), isWeb(srcURL)),
  ]
}

function pageItems(tab: Tab, view: TabView, actions: MenuActions): Item[][] {
  const { navigationHistory: history } = view.contents
  return [
    [
      item('Back', () => view.travel('back'), history.canGoBack()),
      item('Forward', () => view.travel('forward'), history.canGoForward()),
      item('Reload', () => view.travel('reload')),
    ],
    [item('Ask about this page', () => actions.ask(tab), isWeb(tab.url))],
    [item('Print…', () => actions.attempt(printPage(tab))), item('Save as PDF', () => actions.attempt(savePdf(tab)))],
  ]
}

/** A menu opens at the pointer, unless a key asked for it. `corner` is where its page lies in the window. */
function placeOf({ menuSourceType, x, y }: ContextMenuParams, corner: Point = { x: 0, y: 0 }): Point | undefined {
  return menuSourceType === 'keyboard' ? { x: corner.x + x, y: corner.y + y } : undefined
}

function popUp(window: BrowserWindow, groups: Item[][], place: Point | undefined): void {
  const items = groups.filter((group) => group.length > 0).flatMap((group): Item[] => [{ type: 'separator' }, ...group])
  if (items.length > 0) Menu.buildFromTemplate(items.slice(1)).popup({ window, ...place })
}

/** Gives the text in Errand's own interface a menu for copying and pasting. */
export function offerEditMenu(window: BrowserWindow): void {
  window.webContents.on('context-menu', (_, params) =>
    popUp(window, [editItems(window.webContents, params)], placeOf(params)),
  )
}

export function offerPageMenu(window: BrowserWindow, tab: Tab, view: TabView, actions: MenuActions): void {
  const { contents } = view
  contents.on('context-menu', (_, params) => {
    if (!tab.isUsers) return
    const selection = params.formControlType === 'input-password' ? '' : squash(params.selectionText)
    // An ampersand in a label marks its access key.
    const label = `Search for “${clip(selection, 30).replaceAll('&', '&&')}”`
    const ask = item('Ask about the selection', () => actions.ask(tab, params.selectionText), isWeb(tab.url))
    const uses = selection ? [item(label, () => actions.search(selection)), ask] : []
    const groups = [
      spellingItems(contents, params),
      linkItems(tab, params, actions),
      mediaItems(tab, params),
      [...editItems(contents, params), ...uses],
    ]
    const inspect = item('Inspect', () => {
      contents.openDevTools({ mode: 'detach' })
      contents.inspectElement(params.x, params.y)
    })
    const place = placeOf(params, view.native.getBounds())
    popUp(window, [...(groups.flat().length > 0 ? groups : pageItems(tab, view, actions)), [inspect]], place)
  })
}
