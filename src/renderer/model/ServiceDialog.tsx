import { useState, type ReactNode } from 'react'
import { SERVICES, type ModelChoice, type Service } from '../../shared/model.ts'
import { Dialog } from '../ui/floating/Dialog.tsx'
import { ApiKeyForm } from './ApiKeyForm.tsx'
import { Loading } from './Loading.tsx'
import { ModelPicker } from './ModelPicker.tsx'

interface Props {
  kind: Service
  choice: ModelChoice
  onClose: () => void
}

export function ServiceDialog({ kind, choice, onClose }: Props): ReactNode {
  const [keyChanges, setKeyChanges] = useState(0)
  const { title } = SERVICES[kind]
  const current = 'name' in choice && choice.kind === kind ? choice : undefined
  const description = `Your tasks and the pages that Errand reads for them go to ${title}, which bills your account.`
  return (
    <Dialog title={`Use ${title}`} description={description} onClose={onClose}>
      <Loading key={keyChanges} load={() => window.errand.call('getKeySource', { kind })} waiting="Looking for a key…">
        {(source) => (
          <>
            <ApiKeyForm kind={kind} source={source} onChange={() => setKeyChanges(keyChanges + 1)} />
            {source !== 'none' && (
              <Loading
                load={() => window.errand.call('listModels', { kind })}
                waiting={`Asking ${title} for its models…`}
              >
                {(offer) => <ModelPicker offer={offer} current={current} onChosen={onClose} />}
              </Loading>
            )}
          </>
        )}
      </Loading>
    </Dialog>
  )
}
