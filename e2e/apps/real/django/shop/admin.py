from django.contrib import admin

from .models import Line, Order, Product

admin.site.site_url = None


@admin.register(Product)
class ProductAdmin(admin.ModelAdmin):
    list_display = ["name", "price", "on_sale"]
    list_editable = ["price", "on_sale"]
    search_fields = ["name"]


class Lines(admin.TabularInline):
    model = Line
    extra = 1


@admin.register(Order)
class OrderAdmin(admin.ModelAdmin):
    list_display = ["__str__", "customer", "status"]
    list_filter = ["status"]
    list_per_page = 10
    search_fields = ["customer"]
    inlines = [Lines]
    actions = ["mark_as_shipped", "refund"]

    def mark_as_shipped(self, request, orders):
        orders.update(status="Shipped")

    def refund(self, request, orders):
        orders.update(status="Refunded")
