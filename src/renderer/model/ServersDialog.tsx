import type { ReactNode } from 'react'
import type { Offer, ServedChoice } from '../../shared/model.ts'
import { Dialog } from '../ui/floating/Dialog.tsx'
import { Loading } from './Loading.tsx'
import { ModelPicker } from './ModelPicker.tsx'

interface Props {
  find: () => Promise<Offer[]>
  current: (ServedChoice & { url: string }) | undefined
  onClose: () => void
}

export function ServersDialog({ find, current, onClose }: Props): ReactNode {
  function show(offer: Offer): ReactNode {
    const url = 'url' in offer.provider ? offer.provider.url : ''
    return (
      <section key={url} className="stack" aria-label={offer.title}>
        <h3>
          {offer.title} <span className="hint">{url}</span>
        </h3>
        <ModelPicker offer={offer} current={current?.url === url ? current : undefined} onChosen={onClose} />
      </section>
    )
  }

  return (
    <Dialog title="Model servers" onClose={onClose}>
      <Loading load={find} waiting="Looking…">
        {(offers) =>
          offers.length > 0 ? (
            offers.map(show)
          ) : (
            <p>
              No server answered on this computer. Start Ollama, or the server in LM Studio, Jan or llama.cpp, and look
              again. For a server elsewhere, type its address.
            </p>
          )
        }
      </Loading>
    </Dialog>
  )
}
