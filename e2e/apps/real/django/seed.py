"""Makes the shop's database. The argument is the administrator's password."""

import sys

import django
from django.core.management import call_command

django.setup()
call_command("migrate", run_syncdb=True, verbosity=0)

from django.contrib.auth.models import Group, User
from shop.models import Line, Order, Product

User.objects.create_superuser("admin", "admin@example.test", sys.argv[1])
Group.objects.create(name="Packers")
customers = ["Maria", "Tom", "Ines", "Omar"]
for name in customers:
    User.objects.create_user(name.lower(), f"{name.lower()}@example.test")
names = ["Lamp", "Mug", "Wool socks", "Kettle", "Notebook"]
products = [Product.objects.create(name=name, price=9 + 7 * index) for index, name in enumerate(names)]
for index in range(34):
    order = Order.objects.create(customer=customers[index % 4], status="New" if index % 3 else "Shipped")
    Line.objects.create(order=order, product=products[index % 5], quantity=1 + index % 3)
