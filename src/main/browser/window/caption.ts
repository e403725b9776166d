import { nativeTheme, WebContentsView, type BrowserWindow } from 'electron'
import type { Box } from '../../../shared/browser/space.ts'

const HEIGHT = 24
const PAGE = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<body style="margin: 0; overflow: hidden"><div aria-hidden="true" style="box-sizing: border-box; width: max-content; max-width: var(--most);
  padding: 0 9px; overflow: hidden; border: 1px solid #8885; border-radius: 7px; background: Canvas; color: CanvasText;
  font: 12px/${HEIGHT - 2}px system-ui, sans-serif; text-overflow: ellipsis; white-space: nowrap"></div>`

/** Runs in the caption's page, and returns its width. */
function write(text: string, most: number, scheme: string): number {
  const label = document.querySelector('div')!
  label.textContent = text
  label.style.colorScheme = scheme
  label.style.setProperty('--most', `${most}px`)
  return label.offsetWidth + 1
}

/** A line of text in a corner of the page. Only another native view can lie over one. */
export class Caption {
  private made?: { view: WebContentsView; loaded: Promise<void> }
  private turn = 0

  constructor(private readonly window: BrowserWindow) {}

  async show(text: string, over: Box, corner: 'bottom' | 'top' = 'bottom'): Promise<void> {
    const turn = ++this.turn
    const { view, loaded } = (this.made ??= this.make())
    await loaded
    const args = [text, Math.round(over.width * 0.7), nativeTheme.shouldUseDarkColors ? 'dark' : 'light']
    const width: number = await view.webContents.executeJavaScript(`(${String(write)})(...${JSON.stringify(args)})`)
    if (turn !== this.turn || this.window.isDestroyed()) return
    const [x, y] = corner === 'top' ? [(over.width - width) / 2, 24] : [4, over.height - HEIGHT - 4]
    view.setBounds({ x: Math.round(over.x + x), y: Math.round(over.y + y), width, height: HEIGHT })
    this.window.contentView.addChildView(view)
  }

  hide(): void {
    this.turn++
    if (this.made && !this.window.isDestroyed()) this.window.contentView.removeChildView(this.made.view)
  }

  /** It loads before it joins the window, where a navigation would take the focus. */
  private make(): { view: WebContentsView; loaded: Promise<void> } {
    const view = new WebContentsView({ webPreferences: { sandbox: true } })
    view.setBackgroundColor('#00000000')
    view.webContents.on('will-navigate', (event) => event.preventDefault())
    return { view, loaded: view.webContents.loadURL(`data:text/html,${encodeURIComponent(PAGE)}`) }
  }
}
