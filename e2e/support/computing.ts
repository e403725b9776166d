import { COMPUTING_TOOLS, requestOf } from '../../src/main/agent/computing-tools.ts'
import { render } from '../../src/shared/results/render.ts'
import type { RunningTask } from './tasks.ts'

/** Calls the agent's `query_table`, and gives what the model is told. */
export async function queryTable({ context }: RunningTask, args: object) {
  return render((await context.computing.query(requestOf(COMPUTING_TOOLS.query_table.schema.parse(args)))).items)
}

export function calculate({ context }: RunningTask, expression: string) {
  return render(context.computing.calculate(expression).items)
}
