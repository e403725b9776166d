import type { ReactNode } from 'react'

const LOGO = new URL('./logo.svg', import.meta.url).href

export function Logo(): ReactNode {
  return <img className="logo" src={LOGO} alt="" draggable={false} />
}
