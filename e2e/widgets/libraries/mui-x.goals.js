import { byPrice, sales, stock } from '../support/data.js'
import { does, NOT_TAKEN, READ_ONLY, reads, refuses } from '../support/goals.js'
import { EDITING, readsRows } from '../support/table-goals.js'

export const goals = {
  pickers: [
    reads('read a date', (you) => you.value('Departure'), /^(05\/10\/2027|2027-05-10)$/),
    does('set a date', (you) => you.fill('Arrival', '2027-03-04'), { arrival: '2027-03-04' }),
    does('change a date, written in words', (you) => you.fill('Departure', '3 June 2027'), { departure: '2027-06-03' }),
    does('set a time', (you) => you.fill('Pickup', '2:30 pm'), { pickup: '14:30' }),
    does('set a date and time', (you) => you.fill('Deadline', '2027-03-04 18:05'), { deadline: '2027-03-04 18:05' }),
    does('pick a day in the calendar', (you) => you.do(['click', '[button] May 10'], ['click', '21']), {
      departure: '2027-05-21',
    }),
    refuses('a day that does not exist', (you) => you.fill('Departure', '30 February 2027'), NOT_TAKEN),
    refuses('a read-only date', (you) => you.fill('Booked', '2027-03-04'), READ_ONLY),
  ],
  grid: [
    readsRows('read virtual rows on two pages', stock(130)),
    readsRows('sort, and read in that order', byPrice(stock(130)), (you) => you.act('Click "Price"'), {
      sorted: ['Price asc'],
    }),
    does('select a row', async (you) => you.check(await you.inRow('Item 4', '[checkbox]')), { selected: ['Item 4'] }),
    ...EDITING,
  ],
  wide: [readsRows('read virtual columns', sales(30))],
}
