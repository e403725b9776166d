import { useState, type ReactNode } from 'react'

const FIRST = 4
export const MOST_UNFOLDED = FIRST + 1
const MORE = 100

interface Props<Item> {
  title: string
  items: Item[]
  children: (item: Item, index: number) => ReactNode
}

/** A titled list that shows its first few items, and more on request. */
export function ShortList<Item>({ title, items, children }: Props<Item>): ReactNode {
  const [shown, setShown] = useState(items.length <= MOST_UNFOLDED ? MOST_UNFOLDED : FIRST)
  if (items.length === 0) return null
  const left = items.length - shown
  return (
    <div className="short-list stack">
      <h3 className="section-title">{title}</h3>
      <ul className="stack" aria-label={title}>
        {items.slice(0, shown).map((item, index) => (
          <li key={index}>{children(item, index)}</li>
        ))}
      </ul>
      {left > 0 && (
        <button className="show-more" onClick={() => setShown(shown + MORE)}>
          Show {Math.min(left, MORE)} more{left > MORE && ` of ${left.toLocaleString('en')}`}
        </button>
      )}
    </div>
  )
}
