'use server'
import { revalidatePath } from 'next/cache'
import { change, read } from '../../store.js'

const PAGE_SIZE = 3

function save(edit) {
  change(edit)
  revalidatePath('/', 'layout')
}

export async function findProducts(words, page) {
  const { products, view } = read()
  const found = Object.entries(products).filter(([name]) => name.toLowerCase().includes(words.toLowerCase()))
  const order = view.sort === 'Price' ? (a, b) => a[1] - b[1] : (a, b) => a[0].localeCompare(b[0])
  return found.toSorted(order).slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE)
}

export async function stockOf(name) {
  return `${name}: ${name.length} in stock`
}

export async function sortBy(sort) {
  change((data) => (data.view.sort = sort))
}

export async function buy(name) {
  save((data) => data.orders.push(name))
}

export async function review(form) {
  save((data) => data.reviews.push(form.get('text')))
}

export async function removeAddress(name) {
  save((data) => delete data.addresses[name])
}

export async function addAddress(form) {
  save((data) => (data.addresses[form.get('name')] = form.get('street')))
}

export async function changeSetting(name, value) {
  save((data) => (data.settings[name] = value))
}
