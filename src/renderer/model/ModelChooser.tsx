import { Check, FileBox, Laptop, Server, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ModelState } from '../../shared/model.ts'
import { send } from '../state/commands.ts'
import { Download } from './Download.tsx'
import { ServerForm } from './ServerForm.tsx'
import './model.css'

export function ModelChooser({ model: { choice, downloads } }: { model: ModelState }): ReactNode {
  const chosenId = choice.kind === 'download' ? choice.id : undefined
  return (
    <div className="stack">
      <Option icon={Laptop} title="On this computer" isChosen={choice.kind === 'download'}>
        <p className="hint">Free and private: the pages that it reads stay with you.</p>
        {downloads.map((download, index) => (
          <Download
            key={download.id}
            model={download}
            title={index === 0 ? `${download.name} (recommended)` : download.name}
          >
            {download.id !== chosenId && (
              <button className="button" onClick={() => send('chooseModel', { kind: 'download', id: download.id })}>
                Use this model
              </button>
            )}
          </Download>
        ))}
      </Option>
      <Option icon={FileBox} title="From a file" isChosen={choice.kind === 'file'}>
        <div className="row">
          <p className="grow hint">{choice.kind === 'file' ? choice.path : 'A GGUF model that you already have.'}</p>
          <button className="button" onClick={() => send('chooseModelFile', undefined)}>
            Use a model file
          </button>
        </div>
      </Option>
      <Option icon={Server} title="On a server" isChosen={choice.kind === 'server'}>
        <ServerForm current={choice.kind === 'server' ? choice : undefined} />
      </Option>
    </div>
  )
}

interface OptionProps {
  icon: LucideIcon
  title: string
  isChosen: boolean
  children: ReactNode
}

function Option({ icon: Icon, title, isChosen, children }: OptionProps): ReactNode {
  return (
    <div className="card stack model-option" role="group" aria-label={title} aria-current={isChosen}>
      <header className="row">
        <Icon />
        <h3 className="grow">{title}</h3>
        {isChosen && (
          <span className="status">
            <Check /> Chosen
          </span>
        )}
      </header>
      {children}
    </div>
  )
}
