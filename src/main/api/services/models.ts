import { join } from 'node:path'
import { app, net } from 'electron'
import type { ModelChoice } from '../../../shared/model.ts'
import { ApiKeys } from '../../models/api-keys.ts'
import { Models } from '../../models/models.ts'
import { Providers } from '../../models/providers.ts'
import { systemKeyring } from '../../store/safety/keyring.ts'
import type { LibraryServices } from './library.ts'

export interface ModelServices extends LibraryServices {
  models: Models
  providers: Providers
}

export function modelServices(earlier: LibraryServices): ModelServices {
  const { home, settings, changed } = earlier
  const send: typeof fetch = (input, init) => net.fetch(input instanceof URL ? input.href : input, init)
  const providers = new Providers(new ApiKeys(settings.entry('apiKeys'), systemKeyring), send)
  const models = new Models({
    folder: join(home, 'models'),
    fetch: send,
    providers,
    choice: settings.entry<ModelChoice>('model').get(),
    onChange: changed,
  })
  app.on('will-quit', () => models.close())
  return { ...earlier, models, providers }
}
