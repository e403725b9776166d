import { Check, Cloud, Laptop, Server, type LucideIcon } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { SERVICES, serviceSchema, type ModelState, type Service } from '../../shared/model.ts'
import { send } from '../commands/send.ts'
import { ChatGptDialog } from './ChatGptDialog.tsx'
import { ChosenModel } from './ChosenModel.tsx'
import { Download } from './Download.tsx'
import { ServerForm } from './ServerForm.tsx'
import { ServiceDialog } from './ServiceDialog.tsx'
import './model.css'

export function ModelChooser({ model }: { model: ModelState }): ReactNode {
  const { choice } = model
  const [opened, setOpened] = useState<Service | 'chatgpt'>()
  const server = 'url' in choice ? choice : undefined
  const service = serviceSchema.safeParse(choice.kind).data
  const usesPlan = choice.kind === 'chatgpt'
  const isOnline = usesPlan || service !== undefined
  const shown = JSON.stringify(choice)
  return (
    <div className="stack">
      <Option icon={Laptop} title="On this computer" isChosen={!server && !isOnline}>
        <LocalModels model={model} />
      </Option>
      <Option icon={Cloud} title="With an online service" isChosen={isOnline}>
        <div className="row">
          <p className="grow hint">The most capable. It sees the pages, and takes a plan or a key.</p>
          <button className="button" aria-haspopup="dialog" onClick={() => setOpened('chatgpt')}>
            {usesPlan && <Check />} Continue with ChatGPT
          </button>
        </div>
        <div className="row">
          {serviceSchema.options.map((kind) => (
            <button key={kind} className="button grow" aria-haspopup="dialog" onClick={() => setOpened(kind)}>
              {kind === service && <Check />} {SERVICES[kind].title}
            </button>
          ))}
        </div>
      </Option>
      <Option icon={Server} title="With Ollama or another server" isChosen={server !== undefined}>
        <ServerForm current={server} />
      </Option>
      <ChosenModel key={shown} model={model} />
      {opened === 'chatgpt' && <ChatGptDialog choice={choice} onClose={() => setOpened(undefined)} />}
      {opened && opened !== 'chatgpt' && (
        <ServiceDialog kind={opened} choice={choice} onClose={() => setOpened(undefined)} />
      )}
    </div>
  )
}

function LocalModels({ model: { choice, downloads } }: { model: ModelState }): ReactNode {
  const chosenId = choice.kind === 'download' ? choice.id : undefined
  return (
    <>
      <p className="hint">Slow, and for simple tasks only: in our test a small model finished one in three.</p>
      {downloads.map((download, index) => (
        <Download
          key={download.id}
          model={download}
          title={index === 0 ? `${download.name} (free and private)` : download.name}
        >
          {download.id !== chosenId && (
            <button className="button" onClick={() => send('chooseModel', { kind: 'download', id: download.id })}>
              Use this model
            </button>
          )}
        </Download>
      ))}
      <div className="row">
        <p className="grow hint">{choice.kind === 'file' ? choice.path : 'Or a model that you already have.'}</p>
        <button className="button small" onClick={() => send('chooseModelFile', undefined)}>
          Use a model file
        </button>
      </div>
    </>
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
