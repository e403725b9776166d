import { z } from 'zod'
import { newDetail } from '../../../shared/tasks/detail.ts'
import { command, none } from '../command.ts'
import type { Services } from '../services.ts'

const fresh = z.object({ details: z.array(newDetail).min(1, 'Give the value.') })

/** An outside agent must not read or change these, so none is on the socket. */
export function detailCommands({ details }: Pick<Services, 'details'>) {
  return {
    listDetails: command('window', none, () => details.all()),
    saveDetails: command('window', fresh, (input) => details.save(input.details)),
    removeDetail: command('window', z.object({ id: z.string() }), ({ id }) => details.remove(id)),
  }
}
