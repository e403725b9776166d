import { Cloud, Laptop } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ModelState } from '../../shared/model.ts'
import { Clipped } from '../ui/Clipped.tsx'
import './model.css'

/** Names the chosen model, and says whether what it reads leaves the computer. */
export function ModelNote({ model }: { model: ModelState }): ReactNode {
  return (
    <div className="model-note row grow hint" data-leaves-computer={model.leavesComputer}>
      {model.leavesComputer ? <Cloud /> : <Laptop />}
      <div>
        <Clipped text={model.choice.kind === 'chatgpt' ? `${model.name} · ChatGPT plan` : model.name} />
        <p>Page content {model.leavesComputer ? 'leaves' : 'stays on'} this computer</p>
      </div>
    </div>
  )
}
