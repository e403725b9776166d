import { z } from 'zod'
import { newDetail } from '../../../shared/tasks/detail.ts'
import type { Task } from '../../../shared/tasks/task.ts'
import { hasUsedDetails } from '../../tasks/details/user-details.ts'
import { command, none, type SocketCall } from '../command.ts'
import type { Services } from '../services.ts'

const fresh = z.object({ details: z.array(newDetail).min(1, 'Give the value.') })

const USED_DETAILS = "That task used the user's saved details, so it is shown and continued only in Errand's window."

/** Gives the task, unless the caller is an outside agent that could read the user's details from it. */
export function openTo(call: SocketCall | void, task: Task): Task {
  if (call && hasUsedDetails(task)) throw new Error(USED_DETAILS)
  return task
}

/** An outside agent must not read or change these, so none is on the socket. */
export function detailCommands({ details }: Pick<Services, 'details'>) {
  return {
    listDetails: command('window', none, () => details.all()),
    saveDetails: command('window', fresh, (input) => details.save(input.details)),
    removeDetail: command('window', z.object({ id: z.string() }), ({ id }) => details.remove(id)),
  }
}
