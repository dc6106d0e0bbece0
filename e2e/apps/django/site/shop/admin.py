from django.contrib import admin

from .models import Coupon, Customer, Order, Product, Review


@admin.action(description="Mark selected orders as shipped")
def ship(model_admin, request, orders):
    orders.update(status="shipped")


admin.site.register(Customer, list_display=["name", "email"], search_fields=["name"])
admin.site.register(Product, list_display=["name", "price", "stock", "listed"], list_editable=["stock"])
admin.site.register(Order, list_display=["number", "customer", "status"], list_filter=["status"], actions=[ship])
admin.site.register(Review, list_display=["title", "text"])
admin.site.register(Coupon, list_display=["code", "percent"])
