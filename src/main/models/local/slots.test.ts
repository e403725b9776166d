import { expect, test } from 'vitest'
import { Slots } from './slots.ts'

function numberedSlots(most: number): Slots<number> {
  let opened = 1
  return new Slots(1, most, async () => ++opened)
}

async function cachesOf(slots: Slots<number>, tasks: string): Promise<string> {
  let caches = ''
  for (const task of tasks) caches += await slots.take(task)
  return caches
}

test('tasks that take turns keep a cache each', async () => {
  expect(await cachesOf(numberedSlots(3), 'ababab')).toBe('121212')
})

test('a task takes over from one that has ended', async () => {
  const slots = numberedSlots(3)
  await slots.take('a')
  slots.leave('a', true)
  expect(await cachesOf(slots, 'bb')).toBe('11')
})

test('tasks share when no other cache can be opened', async () => {
  expect(await cachesOf(new Slots(1, 3, async () => undefined), 'abab')).toBe('1111')
})
