from django.db import models


class Customer(models.Model):
    name = models.CharField(max_length=80)
    email = models.EmailField()
    phone = models.CharField(max_length=30, blank=True)
    address = models.CharField(max_length=200, blank=True)
    notes = models.TextField(blank=True)

    def __str__(self):
        return self.name


class Product(models.Model):
    name = models.CharField(max_length=80)
    price = models.DecimalField(max_digits=8, decimal_places=2)
    stock = models.IntegerField(default=0)
    listed = models.BooleanField(default=True)
    description = models.TextField(blank=True)

    def __str__(self):
        return self.name


class Order(models.Model):
    number = models.CharField(max_length=10)
    customer = models.ForeignKey(Customer, models.CASCADE)
    status = models.CharField(max_length=10, choices=[(s, s.title()) for s in ["paid", "shipped", "refunded"]])
    message = models.TextField("message from the customer", blank=True)

    def __str__(self):
        return self.number


class Review(models.Model):
    title = models.CharField(max_length=80)
    text = models.TextField()
    reply = models.TextField("public reply", blank=True)

    def __str__(self):
        return self.title


class Coupon(models.Model):
    code = models.CharField(max_length=20)
    percent = models.IntegerField()

    def __str__(self):
        return self.code
