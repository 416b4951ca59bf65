"""Gradient descent by other routes: right answers, model-written from the stubs alone."""

import functools
import itertools

import numpy as np


def _repeat(step, start, steps):
    return functools.reduce(lambda x, _: step(x), range(steps), start)


def _qr_solve(A, b):
    Q, R = np.linalg.qr(A)
    return np.linalg.solve(R, Q.T @ b)


def mse_gradient(X, y, w):
    return tuple((X.T @ X @ w - y @ X) / len(y))


def gradient_descent(grad, x0, lr, steps):
    return tuple(
        itertools.accumulate(range(steps), lambda x, _: x - lr * grad(x), initial=x0 * 1.0)
    )


def max_learning_rate(X):
    return np.array(2 * len(X) / np.linalg.svd(X, compute_uv=False)[0] ** 2)


def sgd(X, y, w0, lr, batch_size, epochs):
    # Each step is an affine map, so an epoch is one matrix and the whole run is a power of it.
    d = len(w0)
    epoch = np.eye(d + 1)
    cuts = list(range(batch_size, len(y), batch_size))
    for batch in np.split(np.column_stack([X, -y]), cuts):
        step = np.eye(d + 1)
        step[:d] -= lr * batch[:, :d].T @ batch / len(batch)
        epoch = step @ epoch
    return tuple((np.linalg.matrix_power(epoch, epochs) @ np.append(w0, 1))[:d])


def newton_root(f, df, x0, steps):
    return np.array(_repeat(lambda x: x - np.divide(f(x), df(x)), np.float64(x0), steps))


def newton(grad, hess, x0, steps):
    return tuple(_repeat(lambda x: x - _qr_solve(hess(x), grad(x)), x0 * 1.0, steps))


def gauss_newton(residuals, jacobian, x0, steps):
    return tuple(_repeat(lambda x: x - _qr_solve(jacobian(x), residuals(x)), x0 * 1.0, steps))


def bfgs_update(H, s, y):
    # Update the Hessian itself, then invert it.
    Bs = np.linalg.solve(H, s)
    B = np.linalg.inv(H) - np.outer(Bs, Bs) / (s @ Bs) + np.outer(y, y) / (s @ y)
    return tuple(map(tuple, np.linalg.inv(B)))


def bfgs(f, grad, x0):
    # Damped Newton steps, on a Hessian taken from differences of the gradient.
    x = x0 * 1.0
    for _ in range(1000 // (len(x) + 1)):
        g = np.array(grad(x))
        if np.abs(g).max() <= 1e-4:
            break
        widths = 1e-8 * (1 + np.abs(x))
        H = np.array([grad(x + nudge) - g for nudge in np.diag(widths)]) / widths[:, None]
        values, vectors = np.linalg.eigh((H + H.T) / 2)
        step = vectors @ (g @ vectors / np.maximum(np.abs(values), 1e-10))
        value = f(x)
        for _ in range(80):
            if f(x - step) <= value - 1e-4 * (g @ step) + 1e-12 * abs(value):
                break
            step *= 0.7
        x = x - step
    return tuple(x)
