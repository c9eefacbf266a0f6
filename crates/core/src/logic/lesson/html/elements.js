"use strict";

function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.classList.add(...classes.filter(Boolean));
  made.append(...children);
  return made;
}
