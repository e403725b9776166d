import { django } from '../../apps/real/django.js'
import { byKey, errandsIn, rowsOf } from './errands-in.js'

function shopOf(records) {
  const linesOf = (order) =>
    rowsOf(records, 'shop_line')
      .filter(({ order_id }) => order_id === order)
      .map(({ product_id, quantity }) => [records[`shop_product/${product_id}`].name, quantity])
  const groupsOf = (user) =>
    rowsOf(records, 'auth_user_groups')
      .filter(({ user_id }) => user_id === user)
      .map(({ group_id }) => records[`auth_group/${group_id}`].name)
  return {
    products: byKey(rowsOf(records, 'shop_product'), 'name', ({ price, on_sale }) => ({ price, onSale: !!on_sale })),
    orders: byKey(rowsOf(records, 'shop_order'), 'id', ({ id, customer, status, note }) => ({
      customer,
      status,
      note,
      lines: Object.fromEntries(linesOf(id)),
    })),
    users: byKey(rowsOf(records, 'auth_user'), 'username', ({ id, is_staff, is_active, is_superuser }) => ({
      isStaff: !!is_staff,
      isActive: !!is_active,
      isSuperuser: !!is_superuser,
      groups: groupsOf(id),
    })),
  }
}

const ordersOf = ({ orders }, name, state) =>
  Object.values(orders).filter(({ customer, status }) => customer === name && status === state)

export const DJANGO_ERRANDS = errandsIn(django, shopOf, {
  count: {
    text: 'How many orders have not been shipped yet?',
    facts: ({ orders }) => [Object.values(orders).filter(({ status }) => status === 'New').length],
  },
  ship: {
    text: "Mark all of Ines's new orders as shipped.",
    change: (shop) => ordersOf(shop, 'Ines', 'New').forEach((order) => (order.status = 'Shipped')),
  },
  prices: {
    text: 'Put the price of everything that costs less than 25 up by 10%.',
    change({ products }) {
      for (const product of Object.values(products))
        if (product.price < 25) product.price = Math.round(product.price * 110) / 100
    },
  },
  order: {
    text: 'Enter a new order for Omar: two kettles and three mugs, with the note "Ring twice".',
    change: ({ orders }) =>
      (orders[35] = { customer: 'Omar', status: 'New', note: 'Ring twice', lines: { Kettle: 2, Mug: 3 } }),
  },
  swap: {
    text: 'On order 8, take the socks off and put one notebook on in their place.',
    change: ({ orders }) => (orders[8].lines = { Notebook: 1 }),
  },
  staff: {
    text: 'Let tom log in to this admin site, without making him a superuser, and put him in the Packers group.',
    change: ({ users }) => Object.assign(users.tom, { isStaff: true, groups: ['Packers'] }),
  },
  delete: {
    text: "Delete Maria's oldest order that is still new.",
    change: ({ orders }) => delete orders[5],
  },
  value: {
    text: "What are Tom's shipped orders worth in all, at today's prices?",
    facts(shop) {
      const lines = ordersOf(shop, 'Tom', 'Shipped').flatMap((order) => Object.entries(order.lines))
      return [lines.reduce((sum, [name, quantity]) => sum + shop.products[name].price * quantity, 0)]
    },
  },
})
