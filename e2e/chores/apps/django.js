const idOf = (order) => order.replace('Order ', '')

/** @type {import('../judge.js').Chore[]} */
export const django = [
  {
    name: 'add a product, after a wrong turn',
    start: '/admin/',
    values: { name: ['Teapot', 'Bread knife'], price: ['24.5', '31'] },
    async show(user, { name, price }) {
      await user.link('Groups')
      await user.back()
      await user.click('.model-product .addlink')
      await user.type('#id_name', 'Tae')
      await user.type('#id_price', price)
      await user.type('#id_name', name)
      await user.click('#id_on_sale')
      await user.button('Save')
    },
    isRight: ({ only }, values) => only('shop_product', { ...values, on_sale: 0 }),
  },
  {
    name: 'change a price in the list',
    start: '/admin/shop/product/',
    values: { product: ['Mug', 'Kettle'], price: ['18', '44'] },
    async show(user, { product, price }) {
      await user.type(user.row(product).locator('[type=number]'), price)
      await user.button('Save')
    },
    isRight: ({ only }, { product, price }) => only('shop_product', { name: product, price }),
  },
  {
    name: 'refund an order with a bulk action',
    start: '/admin/',
    values: { order: ['Order 32', 'Order 27'] },
    async show(user, { order }) {
      await user.link('Orders')
      await user.click(user.row(order).getByRole('checkbox'))
      await user.choose('[name=action]', 'Refund')
      await user.click('button[name=index]')
    },
    isRight: ({ only }, { order }) => only('shop_order', { id: idOf(order), status: 'Refunded' }),
  },
  {
    name: 'add a line and a note to an order',
    start: '/admin/shop/order/',
    values: {
      order: ['Order 30', 'Order 33'],
      note: ['Gift wrap', 'Ring twice'],
      product: ['Lamp', 'Mug'],
      quantity: ['4', '6'],
    },
    async show(user, { order, note, product, quantity }) {
      await user.link(order)
      await user.type('#id_note', note)
      await user.choose('#id_line_set-1-product', product)
      await user.type('#id_line_set-1-quantity', quantity)
      await user.button('Save')
    },
    isRight: ({ only, all }, { order, note, product, quantity }) =>
      only('shop_order', { id: idOf(order), note }) &&
      only('shop_line', { order_id: idOf(order), quantity, product_id: all('shop_product', { name: product })[0].id }),
  },
  {
    name: "look up a user's address",
    start: '/admin/auth/user/',
    values: { login: ['maria', 'omar'] },
    async show(user, { login }) {
      await user.type('#searchbar', login)
      await user.press('Enter')
      await user.point('td.field-email')
    },
    isRight: ({ answers }, { login }) => answers(`${login}@example.test`, 'maria@'),
  },
]
