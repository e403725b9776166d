import { useOverPage } from '../../page/over-page.ts'

/** For as long as this is mounted, the page is a still picture that the interface can draw over. */
export function OverPage(): null {
  useOverPage()
  return null
}
