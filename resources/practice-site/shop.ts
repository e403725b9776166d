import { dollars } from './format.ts'
import { html, type Html } from './html.ts'
import { redirect, type Reply, type Routes, type SiteRequest } from './http.ts'
import { errorNotice, notFound, page } from './layout.ts'
import { PRODUCTS, type Product } from './seed.ts'
import type { CartLine } from './state.ts'

const SAVED_ADDRESS = '12 Sample Street, Exampleton'
const FIRST_ORDER_NUMBER = 7301

function totalCents(lines: CartLine[]): number {
  return lines.reduce((sum, line) => sum + line.priceCents * line.quantity, 0)
}

function productCard(product: Product): Html {
  return html`<li class="card">
    <div class="picture" style="background-image: url(/assets/${product.id}.svg)"></div>
    <h2>${product.name}</h2>
    <p class="muted">${product.description}</p>
    <form class="spread" method="post" action="/cart/add">
      <strong>${dollars(product.priceCents)}</strong>
      <input type="hidden" name="product" value="${product.id}" />
      <button>Add to cart</button>
    </form>
  </li>`
}

function showShop({ query, store }: SiteRequest): Reply {
  const search = query.get('q')?.trim() ?? ''
  const products = PRODUCTS.filter(({ name, description }) =>
    `${name} ${description}`.toLowerCase().includes(search.toLowerCase()),
  )
  const itemCount = store.cart.reduce((sum, line) => sum + line.quantity, 0)
  return page(
    { title: 'Shop', section: 'Shop', action: html`<a class="button" href="/cart">Cart (${itemCount})</a>` },
    html`<form class="toolbar" role="search" action="/shop">
        <input type="search" name="q" value="${search}" aria-label="Search products" placeholder="Search products" />
        <button>Search</button>
      </form>
      ${products.length === 0 && html`<p class="card muted">No products match “${search}”.</p>`}
      <ul class="grid">
        ${products.map(productCard)}
      </ul>`,
  )
}

function addToCart({ form, store }: SiteRequest): Reply {
  const product = PRODUCTS.find(({ id }) => id === form.get('product'))
  if (!product) return notFound()
  const line = store.cart.find(({ productId }) => productId === product.id)
  if (line) line.quantity += 1
  else store.cart.push({ productId: product.id, name: product.name, priceCents: product.priceCents, quantity: 1 })
  return redirect('/cart')
}

function removeFromCart({ form, store }: SiteRequest): Reply {
  store.cart = store.cart.filter(({ productId }) => productId !== form.get('product'))
  return redirect('/cart')
}

function removeButton(line: CartLine): Html {
  return html`<form method="post" action="/cart/remove">
    <input type="hidden" name="product" value="${line.productId}" />
    <button class="small">Remove</button>
  </form>`
}

function summary(lines: CartLine[], lineAction?: (line: CartLine) => Html): Html {
  const items = lines.map(
    (line) =>
      html`<li class="spread">
        <span class="grow">${line.quantity} × ${line.name}</span>
        ${lineAction?.(line)}
        <span class="amount">${dollars(line.priceCents * line.quantity)}</span>
      </li>`,
  )
  return html`<ul class="lines">
      ${items}
    </ul>
    <p class="spread total"><span>Total</span> <span>${dollars(totalCents(lines))}</span></p>`
}

function showCart({ store }: SiteRequest): Reply {
  const isEmpty = store.cart.length === 0
  return page(
    { title: 'Cart', section: 'Shop', narrow: true },
    html`<div class="card stack">
      ${isEmpty ? html`<p class="muted">Your cart is empty.</p>` : summary(store.cart, removeButton)}
      <div class="spread">
        <a href="/shop">Continue shopping</a>
        ${!isEmpty && html`<a class="button primary" href="/checkout">Go to checkout</a>`}
      </div>
    </div>`,
  )
}

function checkoutPage(cart: CartLine[], address: string, error?: string): Reply {
  return page(
    { title: 'Checkout', section: 'Shop', narrow: true, status: error ? 422 : 200 },
    html`${errorNotice(error)}
      <form class="card stack" method="post" action="/checkout">
        <label>Delivery address <input name="address" value="${address}" required /></label>
        <p class="panel">Saved practice card ending in 4242</p>
        ${summary(cart)}
        <input type="hidden" name="total" value="${dollars(totalCents(cart))}" />
        <button class="primary">Pay ${dollars(totalCents(cart))}</button>
      </form>`,
  )
}

function showCheckout({ store }: SiteRequest): Reply {
  return store.cart.length === 0 ? redirect('/cart') : checkoutPage(store.cart, SAVED_ADDRESS)
}

function pay({ form, store }: SiteRequest): Reply {
  const items = store.cart
  if (items.length === 0) return redirect('/cart')
  const address = form.get('address')?.trim()
  if (!address) return checkoutPage(items, '', 'Enter a delivery address.')
  // Every tab shares the cart, so it may have changed since the button showed its amount.
  if (form.get('total') !== dollars(totalCents(items))) {
    return checkoutPage(items, address, 'Your cart has changed. Check the new total.')
  }
  const index = store.purchases.length
  store.purchases.push({
    orderNumber: `FW-${FIRST_ORDER_NUMBER + index}`,
    items,
    totalCents: totalCents(items),
    address,
  })
  store.cart = []
  return redirect(`/confirmation/${FIRST_ORDER_NUMBER + index}`)
}

function showConfirmation({ id = 0, store }: SiteRequest): Reply {
  const purchase = store.purchases[id - FIRST_ORDER_NUMBER]
  if (!purchase) return notFound()
  return page(
    { title: 'Order confirmed', section: 'Shop', narrow: true },
    html`<p class="notice" role="status">Thank you. Your order number is <strong>${purchase.orderNumber}</strong>.</p>
      <div class="card stack">
        ${summary(purchase.items)}
        <p class="panel">Delivery to ${purchase.address}</p>
        <a href="/shop">Continue shopping</a>
      </div>`,
  )
}

export const shopRoutes: Routes = {
  'GET /shop': showShop,
  'GET /cart': showCart,
  'POST /cart/add': addToCart,
  'POST /cart/remove': removeFromCart,
  'GET /checkout': showCheckout,
  'POST /checkout': pay,
  'GET /confirmation/:id': showConfirmation,
}
