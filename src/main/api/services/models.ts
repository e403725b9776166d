import { join } from 'node:path'
import { app, net } from 'electron'
import type { ModelChoice } from '../../../shared/model.ts'
import { Models } from '../../models/models.ts'
import type { LibraryServices } from './library.ts'

export interface ModelServices extends LibraryServices {
  models: Models
}

export function modelServices(earlier: LibraryServices): ModelServices {
  const { home, settings, changed } = earlier
  const models = new Models({
    folder: join(home, 'models'),
    fetch: (input, init) => net.fetch(input instanceof URL ? input.href : input, init),
    choice: settings.entry<ModelChoice>('model').get(),
    onChange: changed,
  })
  app.on('will-quit', () => models.close())
  return { ...earlier, models }
}
