import { afterEach, expect, test, vi } from 'vitest'
import { deferred } from '../../shared/deferred.ts'
import { Clock } from './clock.ts'

afterEach(() => vi.useRealTimers())

test('a deadline does not run while any hold lasts', async () => {
  vi.useFakeTimers()
  const clock = new Clock()
  const expire = vi.fn<() => void>()
  const [approved, denied] = [deferred(), deferred()]
  clock.after(1000, expire)
  void clock.hold(approved.promise)
  void clock.hold(denied.promise)
  approved.resolve()
  await vi.advanceTimersByTimeAsync(60_000)
  denied.reject(new Error('Denied'))
  await vi.advanceTimersByTimeAsync(900)
  expect(expire).not.toHaveBeenCalled()
  await vi.advanceTimersByTimeAsync(200)
  expect(expire).toHaveBeenCalledOnce()
})
